package dev.gannet.coordinator.pgcatalog;

import static dev.gannet.coordinator.pgcatalog.Standard.*;

import dev.gannet.coordinator.binder.Binder;
import dev.gannet.coordinator.binder.Namespace;
import dev.gannet.coordinator.system.SystemTable;
import dev.gannet.core.type.SqlType;
import dev.gannet.metadata.Address;
import dev.gannet.metadata.CatalogObject;
import dev.gannet.metadata.ColumnDefault;
import dev.gannet.metadata.Database;
import dev.gannet.metadata.ObjectKind;
import dev.gannet.metadata.Schema;
import dev.gannet.metadata.SchemaObject;
import dev.gannet.metadata.Sequence;
import dev.gannet.metadata.Table;
import dev.gannet.metadata.View;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The tables of {@code information_schema} about schemas, relations and columns. */
final class StandardRelations {
  private record Column(Attribute attribute) {
    Placed<CatalogObject> relation() {
      return attribute.relation();
    }

    TypeTraits traits() {
      return new TypeTraits(attribute.type());
    }

    Optional<PgType> type(SqlType type) {
      return PgType.find(relation().namespace(), type.oid());
    }

    Optional<PgType> domain() {
      return type(attribute.type()).filter(PgType::isDomain);
    }

    Optional<PgType> base() {
      return type(attribute.type().base());
    }

    String schemaOf(PgType type) {
      return relation().find(type.schema(), Schema.class).name();
    }

    Optional<String> expression(boolean generated) {
      return attribute
          .expression()
          .filter(value -> value.isGenerated() == generated)
          .map(
              value ->
                  relation()
                      .deparser()
                      .expression((Table) relation().object(), value.expression()));
    }

    Optional<Sequence.Steps> identity() {
      Address address = Address.ofColumn(relation().oid(), attribute.column().id());
      return relation().namespace().catalog().dependents(relation().oid()).stream()
          .flatMap(
              object ->
                  object instanceof Sequence sequence
                          && sequence.identity()
                          && address.equals(sequence.ownedBy())
                      ? Stream.of(sequence.steps())
                      : Stream.empty())
          .findFirst();
    }
  }

  private record Use(Placed<View> view, Placed<SchemaObject> relation) {}

  private StandardRelations() {}

  static List<SystemTable<?>> all() {
    return List.of(
        table(0, "information_schema_catalog_name", names -> List.of(names.database()))
            .column("catalog_name", IDENTIFIER, Database::name),
        schemata(),
        tables(),
        views(),
        columns(),
        sequences(),
        viewUses());
  }

  private static SystemTable<?> schemata() {
    return table(1, "schemata", Placed::schemas)
        .column("catalog_name", IDENTIFIER, Placed::database)
        .column("schema_name", IDENTIFIER, Placed::name)
        .column("schema_owner", IDENTIFIER, Placed::ownerName)
        .constant(
            IDENTIFIER,
            null,
            "default_character_set_catalog",
            "default_character_set_schema",
            "default_character_set_name")
        .constant(CHARACTERS, null, "sql_path");
  }

  /** The standard has no materialized views. */
  private static List<Placed<CatalogObject>> relations(Namespace namespace) {
    return shown(Placed.relations(namespace)).stream()
        .filter(
            placed ->
                placed.object().kind() == ObjectKind.TABLE
                    || placed.object().kind() == ObjectKind.VIEW)
        .toList();
  }

  private static SystemTable<?> tables() {
    return naming(table(2, "tables", StandardRelations::relations), "table", row -> row)
        .column(
            "table_type",
            CHARACTERS,
            row ->
                row.schema().isTemporary()
                    ? "LOCAL TEMPORARY"
                    : Catalogs.isView(row.object()) ? "VIEW" : "BASE TABLE")
        .constant(IDENTIFIER, null, "self_referencing_column_name")
        .constant(CHARACTERS, null, "reference_generation")
        .constant(
            IDENTIFIER,
            null,
            "user_defined_type_catalog",
            "user_defined_type_schema",
            "user_defined_type_name")
        .column("is_insertable_into", YES_OR_NO, row -> yesOrNo(isWritable(row)))
        .constant(YES_OR_NO, "NO", "is_typed")
        .constant(CHARACTERS, null, "commit_action");
  }

  private static boolean isWritable(Placed<? extends CatalogObject> relation) {
    return changeable(relation).isPresent();
  }

  private static Optional<Set<Integer>> changeable(Placed<? extends CatalogObject> relation) {
    return relation
        .as(SchemaObject.class)
        .filter(rows -> !SystemTable.isSystem(rows.oid()))
        .flatMap(new Binder(relation.namespace())::changeable);
  }

  private static SystemTable<?> views() {
    return naming(
            table(3, "views", names -> shown(Placed.all(names, View.class))), "table", row -> row)
        .column("view_definition", CHARACTERS, row -> row.deparser().view(row.object()))
        .constant(CHARACTERS, "NONE", "check_option")
        .column("is_updatable", YES_OR_NO, row -> yesOrNo(isWritable(row)))
        .column("is_insertable_into", YES_OR_NO, row -> yesOrNo(isWritable(row)))
        .constant(
            YES_OR_NO,
            "NO",
            "is_trigger_updatable",
            "is_trigger_deletable",
            "is_trigger_insertable_into");
  }

  private static List<Column> columns(Namespace namespace) {
    return relations(namespace).stream()
        .flatMap(relation -> Attribute.of(relation).stream())
        .filter(attribute -> !attribute.dropped())
        .map(Column::new)
        .toList();
  }

  private static SystemTable<?> columns() {
    return naming(table(4, "columns", StandardRelations::columns), "table", Column::relation)
        .column("column_name", IDENTIFIER, row -> row.attribute().column().name())
        .column("ordinal_position", CARDINAL, row -> row.attribute().column().id())
        .column("column_default", CHARACTERS, row -> row.expression(false))
        .column("is_nullable", YES_OR_NO, row -> yesOrNo(!row.attribute().column().notNull()))
        .column("data_type", CHARACTERS, row -> row.traits().name())
        .column("character_maximum_length", CARDINAL, row -> row.traits().length())
        .column("character_octet_length", CARDINAL, row -> row.traits().octets())
        .column("numeric_precision", CARDINAL, row -> row.traits().precision())
        .column("numeric_precision_radix", CARDINAL, row -> row.traits().radix())
        .column("numeric_scale", CARDINAL, row -> row.traits().scale())
        .column("datetime_precision", CARDINAL, row -> row.traits().secondDigits())
        .column("interval_type", CHARACTERS, row -> row.traits().fields(row.relation().namespace()))
        .constant(CARDINAL, null, "interval_precision")
        .constant(
            IDENTIFIER,
            null,
            "character_set_catalog",
            "character_set_schema",
            "character_set_name",
            "collation_catalog",
            "collation_schema",
            "collation_name")
        .column(
            "domain_catalog", IDENTIFIER, row -> row.domain().map(_ -> row.relation().database()))
        .column("domain_schema", IDENTIFIER, row -> row.domain().map(row::schemaOf))
        .column("domain_name", IDENTIFIER, row -> row.domain().map(PgType::name))
        .column("udt_catalog", IDENTIFIER, row -> row.relation().database())
        .column("udt_schema", IDENTIFIER, row -> row.base().map(row::schemaOf))
        .column("udt_name", IDENTIFIER, row -> row.base().map(PgType::name))
        .constant(IDENTIFIER, null, "scope_catalog", "scope_schema", "scope_name")
        .constant(CARDINAL, null, "maximum_cardinality")
        .column("dtd_identifier", IDENTIFIER, row -> row.attribute().column().id())
        .constant(YES_OR_NO, "NO", "is_self_referencing")
        .column(
            "is_identity",
            YES_OR_NO,
            row -> yesOrNo(row.attribute().value().filter(ColumnDefault::isIdentity).isPresent()))
        .column(
            "identity_generation",
            CHARACTERS,
            row ->
                row.attribute()
                    .value()
                    .filter(ColumnDefault::isIdentity)
                    .map(
                        value ->
                            value.kind() == ColumnDefault.Kind.IDENTITY_ALWAYS
                                ? "ALWAYS"
                                : "BY DEFAULT"))
        .column("identity_start", CHARACTERS, row -> row.identity().map(Sequence.Steps::start))
        .column(
            "identity_increment", CHARACTERS, row -> row.identity().map(Sequence.Steps::increment))
        .column("identity_maximum", CHARACTERS, row -> row.identity().map(Sequence.Steps::max))
        .column("identity_minimum", CHARACTERS, row -> row.identity().map(Sequence.Steps::min))
        .column(
            "identity_cycle",
            YES_OR_NO,
            row -> yesOrNo(row.identity().filter(Sequence.Steps::cycle).isPresent()))
        .column(
            "is_generated",
            CHARACTERS,
            row -> row.attribute().is(ColumnDefault.Kind.GENERATED) ? "ALWAYS" : "NEVER")
        .column("generation_expression", CHARACTERS, row -> row.expression(true))
        .column(
            "is_updatable",
            YES_OR_NO,
            row ->
                yesOrNo(
                    changeable(row.relation())
                        .filter(ids -> ids.contains(row.attribute().column().id()))
                        .isPresent()));
  }

  private static SystemTable<?> sequences() {
    return naming(
            table(
                5,
                "sequences",
                names ->
                    shown(Placed.all(names, Sequence.class)).stream()
                        .filter(placed -> !placed.object().identity())
                        .toList()),
            "sequence",
            row -> row)
        .column("data_type", CHARACTERS, row -> row.object().steps().type())
        .column(
            "numeric_precision",
            CARDINAL,
            row -> new TypeTraits(row.object().steps().type()).precision())
        .constant(CARDINAL, 2, "numeric_precision_radix")
        .constant(CARDINAL, 0, "numeric_scale")
        .column("start_value", CHARACTERS, row -> row.object().steps().start())
        .column("minimum_value", CHARACTERS, row -> row.object().steps().min())
        .column("maximum_value", CHARACTERS, row -> row.object().steps().max())
        .column("increment", CHARACTERS, row -> row.object().steps().increment())
        .column("cycle_option", YES_OR_NO, row -> yesOrNo(row.object().steps().cycle()));
  }

  private static SystemTable<?> viewUses() {
    SystemTable<Use> table =
        table(
            6,
            "view_table_usage",
            names ->
                shown(Placed.all(names, View.class)).stream()
                    .flatMap(StandardRelations::uses)
                    .toList());
    return naming(naming(table, "view", Use::view), "table", Use::relation);
  }

  private static Stream<Use> uses(Placed<View> view) {
    return view.object()
        .definition()
        .query()
        .uses()
        .filter(Address::isWhole)
        .flatMap(use -> view.namespace().catalog().object(use.oid(), SchemaObject.class).stream())
        .map(relation -> new Use(view, view.beside(relation)));
  }
}
