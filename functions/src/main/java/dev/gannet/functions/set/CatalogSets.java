package dev.gannet.functions.set;

import static java.util.Objects.requireNonNull;

import dev.gannet.core.expression.Signature;
import dev.gannet.core.type.ArrayValue;
import dev.gannet.core.type.Bytes;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.type.TypeKind;
import dev.gannet.core.vector.ByteSink;
import dev.gannet.functions.registry.FunctionRegistry;
import dev.gannet.functions.registry.SetFunction;
import dev.gannet.functions.text.SqlKeywords;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The set-returning functions that clients use on the catalogs' columns, and that need no catalog.
 */
public final class CatalogSets {
  /** The one function of {@code information_schema}. */
  public static final String EXPAND_ARRAY = "_pg_expandarray";

  /** A subscript of a name, which counts bytes from zero. */
  public static final Signature BYTE_OF_NAME =
      Signature.of("gannet_name_byte", TypeKind.NAME, TypeKind.INT4);

  private CatalogSets() {}

  public static void byteOfName(byte[] data, int start, int length, int index, ByteSink out) {
    if (index >= 0 && index < length) {
      out.put(data[start + index]);
    }
  }

  public static void register(FunctionRegistry.Builder registry) {
    add(
        registry,
        Signature.of(EXPAND_ARRAY, TypeKind.ARRAY),
        types ->
            List.of(
                new SetFunction.Column("x", types.getFirst().element()),
                new SetFunction.Column("n", SqlType.INT4)),
        CatalogSets::numbered);
    add(
        registry,
        Signature.of("pg_options_to_table", TypeKind.TEXT_ARRAY),
        _ ->
            List.of(
                new SetFunction.Column("option_name", SqlType.TEXT),
                new SetFunction.Column("option_value", SqlType.TEXT)),
        CatalogSets::options);
    add(
        registry,
        Signature.of("pg_available_extensions"),
        _ ->
            List.of(
                new SetFunction.Column("name", SqlType.NAME),
                new SetFunction.Column("default_version", SqlType.TEXT),
                new SetFunction.Column("comment", SqlType.TEXT)),
        _ -> Collections.emptyIterator());
    registry
        .scalar(BYTE_OF_NAME.name())
        .method(CatalogSets.class, "byteOfName", TypeKind.CHAR, TypeKind.NAME, TypeKind.INT4);
    add(
        registry,
        Signature.of("pg_get_keywords"),
        _ ->
            List.of(
                new SetFunction.Column("word", SqlType.TEXT),
                new SetFunction.Column("catcode", SqlType.CHAR)),
        _ -> keywords());
    // No table is a partition.
    add(
        registry,
        Signature.of("pg_partition_ancestors", TypeKind.OID),
        _ -> List.of(new SetFunction.Column("relid", SqlType.of(TypeKind.REGCLASS))),
        _ -> Collections.emptyIterator());
  }

  private static void add(
      FunctionRegistry.Builder registry,
      Signature signature,
      Function<List<SqlType>, List<SetFunction.Column>> columns,
      Function<@Nullable Object[], Iterator<@Nullable Object[]>> rows) {
    registry.add(
        new SetFunction(
            signature,
            TypeKind.ROW,
            false,
            true,
            false,
            columns,
            (_, _) -> SetKernel.ofRows(rows)));
  }

  private static Iterator<@Nullable Object[]> numbered(@Nullable Object[] arguments) {
    List<@Nullable Object[]> rows = new ArrayList<>();
    for (Object element : ArrayValue.read((Bytes) requireNonNull(arguments[0])).elements()) {
      rows.add(new @Nullable Object[] {element, rows.size() + 1L});
    }
    return rows.iterator();
  }

  private static Iterator<@Nullable Object[]> options(@Nullable Object[] arguments) {
    List<@Nullable Object[]> rows = new ArrayList<>();
    for (Object element : ArrayValue.read((Bytes) requireNonNull(arguments[0])).elements()) {
      String[] parts = Objects.toString(element, "").split("=", 2);
      rows.add(
          new @Nullable Object[] {
            Bytes.of(parts[0]), parts.length > 1 ? Bytes.of(parts[1]) : null
          });
    }
    return rows.iterator();
  }

  /** The words that cannot be every kind of name, each with the letter of its class. */
  private static Iterator<@Nullable Object[]> keywords() {
    SortedMap<String, String> classes = new TreeMap<>();
    SqlKeywords.RESERVED.forEach(word -> classes.put(word, "R"));
    SqlKeywords.ONLY_TYPE_OR_FUNCTION.forEach(word -> classes.put(word, "T"));
    SqlKeywords.NOT_TYPE_OR_FUNCTION.forEach(word -> classes.put(word, "C"));
    List<@Nullable Object[]> rows = new ArrayList<>();
    classes.forEach(
        (word, letter) -> rows.add(new @Nullable Object[] {Bytes.of(word), Bytes.of(letter)}));
    return rows.iterator();
  }
}
