package dev.gannet.functions.array;

import static dev.gannet.core.type.TypeKind.ANYCOMPATIBLE;
import static dev.gannet.core.type.TypeKind.ANYCOMPATIBLEARRAY;
import static dev.gannet.core.type.TypeKind.ARRAY;
import static dev.gannet.core.type.TypeKind.BOOL;
import static dev.gannet.core.type.TypeKind.ENUM;
import static dev.gannet.core.type.TypeKind.INT4;
import static dev.gannet.core.type.TypeKind.INT4_ARRAY;
import static dev.gannet.core.type.TypeKind.TEXT;
import static dev.gannet.core.type.TypeKind.TEXT_ARRAY;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.expression.Expr;
import dev.gannet.core.type.ArrayValue;
import dev.gannet.core.type.Bytes;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.type.TypeKind;
import dev.gannet.functions.codec.TextCodec;
import dev.gannet.functions.codec.Utf8;
import dev.gannet.functions.datetime.Zone;
import dev.gannet.functions.kernel.RowKernel;
import dev.gannet.functions.registry.FunctionRegistry;
import dev.gannet.functions.registry.Volatility;
import dev.gannet.functions.text.Needle;
import dev.gannet.functions.text.Strings;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Declares the functions and operators on arrays and enums. */
public final class ArrayFunctions {
  private ArrayFunctions() {}

  public static void register(FunctionRegistry.Builder registry) {
    Constructs.register(registry);
    ArraySets.register(registry);
    bounds(registry);
    edits(registry);
    searches(registry);
    enums(registry);
    registry
        .scalar("array_to_string")
        .calledOnNull()
        .zoned()
        .rows(ArrayFunctions::joiner, TEXT, ARRAY, TEXT)
        .rows(ArrayFunctions::joiner, TEXT, ARRAY, TEXT, TEXT);
    registry
        .scalar("string_to_array")
        .calledOnNull()
        .neverFails()
        .rows(_ -> ArrayFunctions::split, TEXT_ARRAY, TEXT, TEXT)
        .rows(_ -> ArrayFunctions::split, TEXT_ARRAY, TEXT, TEXT, TEXT);
  }

  private static void bounds(FunctionRegistry.Builder registry) {
    registry
        .scalar("cardinality")
        .neverFails()
        .method(Subscripts.class, "cardinality", INT4, ARRAY);
    registry.scalar("array_ndims").neverFails().method(Subscripts.class, "rank", INT4, ARRAY);
    registry.scalar("array_dims").neverFails().method(Subscripts.class, "bounds", TEXT, ARRAY);
    for (String bound : List.of("length", "lower", "upper")) {
      registry
          .scalar("array_" + bound)
          .neverFails()
          .method(Subscripts.class, bound, INT4, ARRAY, INT4);
    }
  }

  private static void edits(FunctionRegistry.Builder registry) {
    TypeKind array = ANYCOMPATIBLEARRAY;
    for (boolean operator : List.of(false, true)) {
      registry
          .scalar(operator ? "||" : "array_append")
          .calledOnNull()
          .rows(_ -> ArrayEdits::append, array, array, ANYCOMPATIBLE);
      registry
          .scalar(operator ? "||" : "array_prepend")
          .calledOnNull()
          .rows(_ -> ArrayEdits::prepend, array, ANYCOMPATIBLE, array);
      registry
          .scalar(operator ? "||" : "array_cat")
          .calledOnNull()
          .rows(_ -> ArrayEdits::concatenate, array, array, array);
    }
    registry
        .scalar("array_fill")
        .calledOnNull()
        .rows(ArrayFunctions::filling, ARRAY, TypeKind.ANYELEMENT, INT4_ARRAY)
        .rows(ArrayFunctions::filling, ARRAY, TypeKind.ANYELEMENT, INT4_ARRAY, INT4_ARRAY);
    registry.scalar("array_reverse").method(ArrayEdits.class, "reverse", ARRAY, ARRAY);
    registry.scalar("trim_array").method(ArrayEdits.class, "trim", ARRAY, ARRAY, INT4);
    registry
        .scalar("array_shuffle")
        .volatility(Volatility.VOLATILE)
        .method(ArrayEdits.class, "shuffle", ARRAY, ARRAY);
    registry
        .scalar("array_sample")
        .volatility(Volatility.VOLATILE)
        .method(ArrayEdits.class, "sample", ARRAY, ARRAY, INT4);
  }

  private static void searches(FunctionRegistry.Builder registry) {
    TypeKind array = ANYCOMPATIBLEARRAY;
    registry.scalar("@>").rows(arguments -> containing(search(arguments), 0), BOOL, ARRAY, ARRAY);
    registry.scalar("<@").rows(arguments -> containing(search(arguments), 1), BOOL, ARRAY, ARRAY);
    registry.scalar("&&").rows(arguments -> search(arguments)::overlaps, BOOL, ARRAY, ARRAY);
    registry
        .scalar("array_position")
        .calledOnNull()
        .rows(arguments -> search(arguments)::position, INT4, array, ANYCOMPATIBLE)
        .rows(arguments -> search(arguments)::position, INT4, array, ANYCOMPATIBLE, INT4);
    registry
        .scalar("array_positions")
        .calledOnNull()
        .rows(arguments -> search(arguments)::positions, INT4_ARRAY, array, ANYCOMPATIBLE);
    registry
        .scalar("array_remove")
        .calledOnNull()
        .rows(arguments -> search(arguments)::remove, array, array, ANYCOMPATIBLE);
    registry
        .scalar("array_replace")
        .calledOnNull()
        .rows(arguments -> search(arguments)::replace, array, array, ANYCOMPATIBLE, ANYCOMPATIBLE);
    registry
        .scalar("array_sort")
        .rows(arguments -> search(arguments)::sort, ARRAY, ARRAY)
        .rows(arguments -> search(arguments)::sort, ARRAY, ARRAY, BOOL)
        .rows(arguments -> search(arguments)::sort, ARRAY, ARRAY, BOOL, BOOL);
    registry
        .scalar("width_bucket")
        .rows(
            arguments -> new ArraySearch(arguments.getLast().type())::bucket,
            INT4,
            ANYCOMPATIBLE,
            array);
  }

  private static RowKernel.Body filling(List<Expr> arguments) {
    SqlType element = arguments.getFirst().type();
    return row -> {
      if (element.kind() == ARRAY) {
        throw SqlError.of(
            SqlState.UNDEFINED_OBJECT, "could not find array type for data type %s", element);
      }
      return ArrayEdits.fill(row);
    };
  }

  private static ArraySearch search(List<Expr> arguments) {
    return new ArraySearch(arguments.getFirst().type());
  }

  private static RowKernel.Body containing(ArraySearch search, int whole) {
    return row -> search.contains(row.array(whole), row.array(1 - whole));
  }

  private static void enums(FunctionRegistry.Builder registry) {
    registry
        .scalar("enum_first")
        .calledOnNull()
        .rows(arguments -> _ -> someLabels(arguments).getFirst(), ENUM, ENUM);
    registry
        .scalar("enum_last")
        .calledOnNull()
        .rows(arguments -> _ -> someLabels(arguments).getLast(), ENUM, ENUM);
    registry
        .scalar("enum_range")
        .calledOnNull()
        .rows(arguments -> _ -> ArrayValue.of(labels(arguments)), ARRAY, ENUM)
        .rows(arguments -> row -> range(labels(arguments), row), ARRAY, ENUM, ENUM);
  }

  private static List<Bytes> labels(List<Expr> arguments) {
    return arguments.getFirst().type().labels().stream().map(Bytes::of).toList();
  }

  private static List<Bytes> someLabels(List<Expr> arguments) {
    List<Bytes> labels = labels(arguments);
    if (labels.isEmpty()) {
      throw SqlError.of(
          SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE,
          "enum %s contains no values",
          arguments.getFirst().type());
    }
    return labels;
  }

  private static ArrayValue range(List<Bytes> labels, RowKernel.Row row) {
    int from = row.isNull(0) ? 0 : labels.indexOf(row.bytes(0));
    int to = row.isNull(1) ? labels.size() : labels.indexOf(row.bytes(1)) + 1;
    return ArrayValue.of(labels.subList(from, Math.max(from, to)));
  }

  private static RowKernel.Body joiner(List<Expr> arguments) {
    TextCodec codec = TextCodec.of(arguments.getFirst().type().element(), Zone.of(arguments));
    boolean spellsNull = arguments.size() > 3;
    return row -> {
      if (row.isNull(0) || row.isNull(1)) {
        return null;
      }
      StringJoiner text = new StringJoiner(row.text(1));
      for (Object element : row.array(0).elements()) {
        if (element != null || (spellsNull && !row.isNull(2))) {
          Strings.checkSize(
              text.add(element == null ? row.text(2) : codec.format(element)).length());
        }
      }
      return text.toString();
    };
  }

  /** Without a delimiter, each character is an element. A third argument is the text for NULL. */
  static @Nullable ArrayValue split(RowKernel.Row row) {
    if (row.isNull(0)) {
      return null;
    }
    byte[] text = row.bytes(0).array();
    byte[] delimiter = row.isNull(1) ? null : row.bytes(1).array();
    Object nullText = row.size() > 2 ? row.get(2) : null;
    List<@Nullable Object> parts = new ArrayList<>();
    for (int at = 0, end = 0;
        end < text.length;
        at = end + (delimiter == null ? 0 : delimiter.length)) {
      int found =
          delimiter == null
              ? at + Utf8.width(text[at])
              : delimiter.length == 0
                  ? -1
                  : Needle.find(text, at, text.length, delimiter, 0, delimiter.length);
      end = found < 0 ? text.length : found;
      Bytes part = Bytes.copyOf(text, at, end - at);
      parts.add(part.equals(nullText) ? null : part);
    }
    return ArrayValue.of(parts);
  }
}
