package dev.gannet.coordinator.calls;

import dev.gannet.coordinator.deparse.Deparser;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.type.Bytes;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.type.TypeKind;
import dev.gannet.metadata.CatalogObject;
import dev.gannet.metadata.Constraint;
import dev.gannet.metadata.DefinedType;
import dev.gannet.metadata.Index;
import dev.gannet.metadata.SchemaObject;
import dev.gannet.metadata.StoredSql;
import dev.gannet.metadata.Table;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The functions that give definitions as SQL. Each gives NULL for an OID of nothing of its kind.
 */
final class DefinitionFunctions {
  /**
   * What the catalogs hold in place of an expression's tree: a kind, an OID and perhaps a column's
   * id.
   */
  private static final Pattern TREE =
      Pattern.compile("(default|check|predicate|keys) ([0-9]{1,10})(?: ([0-9]{1,9}))?");

  private interface Body {
    Optional<String> apply(Deparser deparser, List<Object> arguments);
  }

  private DefinitionFunctions() {}

  static List<SessionFunction> all() {
    return Stream.of(
            withAndWithoutPretty("pg_get_viewdef", DefinitionFunctions::view, TypeKind.OID),
            withAndWithoutPretty("pg_get_viewdef", DefinitionFunctions::view, TypeKind.TEXT),
            List.of(
                function(
                    "pg_get_viewdef",
                    _ -> true,
                    DefinitionFunctions::view,
                    TypeKind.OID,
                    TypeKind.INT4)),
            withAndWithoutPretty(
                "pg_get_expr", DefinitionFunctions::expression, TypeKind.TEXT, TypeKind.OID),
            withAndWithoutPretty(
                "pg_get_constraintdef",
                (deparser, row) ->
                    object(deparser, row.getFirst(), Constraint.class).map(deparser::constraint),
                TypeKind.OID),
            List.of(
                function("pg_get_indexdef", _ -> false, DefinitionFunctions::index, TypeKind.OID),
                function(
                    "pg_get_indexdef",
                    DefinitionFunctions::lastIsTrue,
                    DefinitionFunctions::index,
                    TypeKind.OID,
                    TypeKind.INT4,
                    TypeKind.BOOL)))
        .flatMap(List::stream)
        .toList();
  }

  private static List<SessionFunction> withAndWithoutPretty(
      String name, Body body, TypeKind... arguments) {
    TypeKind[] longer =
        Stream.concat(Stream.of(arguments), Stream.of(TypeKind.BOOL)).toArray(TypeKind[]::new);
    return List.of(
        function(name, _ -> false, body, arguments),
        function(name, DefinitionFunctions::lastIsTrue, body, longer));
  }

  private static boolean lastIsTrue(List<Object> row) {
    return row.getLast().equals(1L);
  }

  private static SessionFunction function(
      String name, Predicate<List<Object>> pretty, Body body, TypeKind... arguments) {
    return SessionFunction.stable(
        name,
        SqlType.TEXT,
        (caller, row) ->
            body.apply(new Deparser(caller.namespace(), pretty.test(row)), row)
                .map(Bytes::of)
                .orElse(null),
        arguments);
  }

  private static Optional<String> view(Deparser deparser, List<Object> row) {
    return row.getFirst() instanceof Bytes name
        ? deparser.view(deparser.namespace().relationIn(name.toString(), SqlError.NO_POSITION))
        : object(deparser, row.getFirst(), SchemaObject.class).flatMap(deparser::view);
  }

  private static Optional<String> index(Deparser deparser, List<Object> row) {
    int column = row.size() == 1 ? 0 : Math.toIntExact((Long) row.get(1));
    return object(deparser, row.getFirst(), Index.class)
        .map(index -> column == 0 ? deparser.index(index) : deparser.indexColumn(index, column));
  }

  private static Optional<String> expression(Deparser deparser, List<Object> row) {
    Matcher tree = TREE.matcher(row.getFirst().toString());
    if (!tree.matches()) {
      throw SqlError.of(
          SqlState.INVALID_PARAMETER_VALUE, "input is not an expression from the catalogs");
    }
    CatalogObject object =
        object(deparser, Long.valueOf(tree.group(2)), CatalogObject.class).orElse(null);
    return switch (object) {
      case Table table when tree.group(3) != null ->
          table
              .column(Integer.parseInt(tree.group(3)))
              .flatMap(column -> deparser.columnDefault(table, column));
      case DefinedType domain ->
          Optional.ofNullable(domain.defaultValue())
              .map(sql -> deparser.inDomain(domain, sql, true));
      case Constraint check
          when deparser.namespace().catalog().object(check.whole()).orElse(null)
              instanceof DefinedType domain ->
          Optional.ofNullable(check.condition()).map(sql -> deparser.inDomain(domain, sql, false));
      case Constraint check -> expressions(deparser, check, Stream.ofNullable(check.condition()));
      case Index index when tree.group(1).equals("predicate") ->
          expressions(deparser, index, Stream.ofNullable(index.predicate()));
      case Index index ->
          expressions(
              deparser,
              index,
              index.keys().stream().flatMap(key -> Stream.ofNullable(key.expression())));
      case null, default -> Optional.empty();
    };
  }

  private static Optional<String> expressions(
      Deparser deparser, CatalogObject.Part part, Stream<StoredSql> all) {
    Table table = deparser.namespace().catalog().object(part.whole(), Table.class).orElseThrow();
    return all.map(sql -> deparser.expression(table, sql))
        .reduce((first, second) -> first + ", " + second);
  }

  private static <T> Optional<T> object(Deparser deparser, Object oid, Class<T> kind) {
    return deparser.namespace().inDatabase((Long) oid).filter(kind::isInstance).map(kind::cast);
  }
}
