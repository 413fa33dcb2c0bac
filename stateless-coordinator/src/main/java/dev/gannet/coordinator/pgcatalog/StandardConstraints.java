package dev.gannet.coordinator.pgcatalog;

import static dev.gannet.coordinator.pgcatalog.Standard.*;

import dev.gannet.coordinator.binder.Namespace;
import dev.gannet.coordinator.system.SystemTable;
import dev.gannet.metadata.Constraint;
import dev.gannet.metadata.Index;
import dev.gannet.metadata.StoredSql;
import dev.gannet.metadata.Table;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The tables of {@code information_schema} about constraints. */
final class StandardConstraints {
  /** One of a constraint's columns, which may be of the table that it refers to. */
  private record Use(Placed<Constraint> constraint, Placed<Table> table, int column, int position) {
    String name() {
      return table.object().column(column).orElseThrow().name();
    }
  }

  private StandardConstraints() {}

  static List<SystemTable<?>> all() {
    return List.of(
        constraints(), keyColumns(), usedColumns(), usedTables(), references(), checks());
  }

  private static List<Placed<Constraint>> where(Namespace namespace, Predicate<Constraint> wanted) {
    return shown(Placed.constraints(namespace)).stream()
        .filter(placed -> wanted.test(placed.object()))
        .toList();
  }

  private static boolean isCheck(Constraint constraint) {
    return constraint.type() == Constraint.Type.CHECK
        || constraint.type() == Constraint.Type.NOT_NULL;
  }

  private static Placed<Table> own(Placed<Constraint> constraint) {
    return constraint.find(constraint.parent(), Table.class);
  }

  /** The table that a foreign key refers to, and any other constraint's own. */
  private static Placed<Table> used(Placed<Constraint> constraint) {
    return constraint.find(
        KeyTables.reference(constraint)
            .map(Constraint.Reference::table)
            .orElse(constraint.parent()),
        Table.class);
  }

  private static Stream<Use> uses(
      Placed<Constraint> constraint, Placed<Table> table, List<Integer> columns) {
    return IntStream.range(0, columns.size())
        .mapToObj(i -> new Use(constraint, table, columns.get(i), i + 1));
  }

  private static SystemTable<?> constraints() {
    return naming(
            naming(
                table(10, "table_constraints", names -> where(names, _ -> true)),
                "constraint",
                row -> row),
            "table",
            StandardConstraints::own)
        .column(
            "constraint_type",
            CHARACTERS,
            row -> isCheck(row.object()) ? "CHECK" : row.object().type().name().replace('_', ' '))
        .column(
            "is_deferrable",
            YES_OR_NO,
            row -> yesOrNo(KeyTables.clause(row, Constraint.Reference.DEFERRABLE).isPresent()))
        .column(
            "initially_deferred",
            YES_OR_NO,
            row ->
                yesOrNo(KeyTables.clause(row, Constraint.Reference.INITIALLY_DEFERRED).isPresent()))
        .column(
            "enforced",
            YES_OR_NO,
            row -> yesOrNo(KeyTables.clause(row, Constraint.Reference.NOT_ENFORCED).isEmpty()))
        .column(
            "nulls_distinct",
            YES_OR_NO,
            row ->
                row.object().type() == Constraint.Type.UNIQUE
                    ? yesOrNo(
                        !row.find(row.object().index(), Index.class).object().nullsNotDistinct())
                    : null);
  }

  private static SystemTable<?> keyColumns() {
    SystemTable<Use> table =
        table(
            11,
            "key_column_usage",
            names ->
                where(names, key -> !isCheck(key)).stream()
                    .flatMap(key -> uses(key, own(key), key.object().columns()))
                    .toList());
    return naming(naming(table, "constraint", Use::constraint), "table", Use::table)
        .column("column_name", IDENTIFIER, Use::name)
        .column("ordinal_position", CARDINAL, Use::position)
        .column("position_in_unique_constraint", CARDINAL, StandardConstraints::positionInKey);
  }

  private static Optional<Integer> positionInKey(Use use) {
    Placed<Constraint> key = use.constraint();
    return KeyTables.reference(key)
        .map(
            reference ->
                key.find(key.object().index(), Index.class)
                        .object()
                        .keyColumns()
                        .indexOf(reference.columns().get(use.position() - 1))
                    + 1);
  }

  private static SystemTable<?> usedColumns() {
    SystemTable<Use> table =
        table(
            12,
            "constraint_column_usage",
            names ->
                where(names, _ -> true).stream()
                    .flatMap(
                        row ->
                            uses(
                                row,
                                used(row),
                                KeyTables.reference(row)
                                    .map(Constraint.Reference::columns)
                                    .orElse(KeyTables.columns(row.object()))))
                    .toList());
    return naming(
        naming(table, "table", Use::table).column("column_name", IDENTIFIER, Use::name),
        "constraint",
        Use::constraint);
  }

  private static SystemTable<?> usedTables() {
    return naming(
        naming(
            table(13, "constraint_table_usage", names -> where(names, key -> !isCheck(key))),
            "table",
            StandardConstraints::used),
        "constraint",
        row -> row);
  }

  private static SystemTable<?> references() {
    SystemTable<Placed<Constraint>> table =
        naming(
            table(
                14,
                "referential_constraints",
                names -> where(names, key -> key.reference() != null)),
            "constraint",
            row -> row);
    return naming(table, "unique_constraint", row -> row.find(row.object().index(), Index.class))
        .column(
            "match_option",
            CHARACTERS,
            row -> KeyTables.clause(row, Constraint.Reference.MATCH).orElse("NONE"))
        .column(
            "update_rule", CHARACTERS, row -> KeyTables.action(row, Constraint.Reference.ON_UPDATE))
        .column(
            "delete_rule",
            CHARACTERS,
            row -> KeyTables.action(row, Constraint.Reference.ON_DELETE));
  }

  private static SystemTable<?> checks() {
    return naming(
            table(15, "check_constraints", names -> where(names, StandardConstraints::isCheck)),
            "constraint",
            row -> row)
        .column("check_clause", CHARACTERS, StandardConstraints::condition);
  }

  private static String condition(Placed<Constraint> check) {
    StoredSql condition = check.object().condition();
    return condition != null
        ? check.deparser().expression(own(check).object(), condition)
        : new Use(check, own(check), check.object().columns().getFirst(), 1).name()
            + " IS NOT NULL";
  }
}
