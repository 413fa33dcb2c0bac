package dev.gannet.coordinator.pgcatalog;

import static dev.gannet.coordinator.pgcatalog.CatalogTypes.*;
import static dev.gannet.core.type.SqlType.*;

import dev.gannet.coordinator.session.Session;
import dev.gannet.coordinator.system.SystemSchema;
import dev.gannet.coordinator.system.SystemTable;
import dev.gannet.core.type.TypeKind;
import dev.gannet.metadata.CatalogObject;
import dev.gannet.metadata.ColumnDefault;
import dev.gannet.metadata.Constraint;
import dev.gannet.metadata.Index;
import dev.gannet.metadata.ObjectKind;
import dev.gannet.metadata.Sequence;
import dev.gannet.metadata.StoredFile;
import dev.gannet.metadata.Table;
import dev.gannet.metadata.View;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/** The catalogs of relations and their columns. */
final class RelationTables {
  private record Relation(Placed<CatalogObject> placed, Session session) {
    Optional<Table> table() {
      return placed.as(Table.class);
    }

    /** What the relation's files hold, by some measure. */
    long sum(ToLongFunction<StoredFile> measure) {
      return table()
          .filter(table -> !SystemTable.isSystem(table.oid()))
          .map(
              table ->
                  session.transaction().metadata().contents(table).files().stream()
                      .mapToLong(measure)
                      .sum())
          .orElse(0L);
    }
  }

  private static final int PAGE_BYTES = 8192;

  private RelationTables() {}

  static List<SystemTable<?>> all() {
    return List.of(classes(), attributes(), defaults(), sequences(), rules());
  }

  private static SystemTable<?> classes() {
    return new SystemTable<>(
            Catalogs.PG_CLASS,
            SystemSchema.PG_CATALOG,
            "pg_class",
            (session, names) ->
                Placed.relations(names).stream()
                    .map(placed -> new Relation(placed, session))
                    .toList(),
            List.of())
        .column("oid", OID, row -> row.placed().oid())
        .column("relname", NAME, row -> row.placed().name())
        .column("relnamespace", OID, row -> row.placed().parent())
        .column(
            "reltype",
            OID,
            row ->
                row.placed().object() instanceof Index || row.placed().object() instanceof Sequence
                    ? 0
                    : row.placed().oid())
        .constant(OID, 0, "reloftype")
        .column("relowner", OID, row -> row.placed().owner())
        .column("relam", OID, row -> method(row.placed().object()))
        .constant(OID, 0, "relfilenode", "reltablespace")
        .column(
            "relpages",
            INT4,
            row ->
                Math.min(
                    Integer.MAX_VALUE,
                    Math.ceilDiv(row.sum(file -> file.data().bytes()), PAGE_BYTES)))
        .column("reltuples", FLOAT4, row -> (float) row.sum(StoredFile::liveRows))
        .constant(INT4, 0, "relallvisible", "relallfrozen")
        .constant(OID, 0, "reltoastrelid")
        .column(
            "relhasindex",
            BOOL,
            row -> row.table().filter(table -> !table.indexes().isEmpty()).isPresent())
        .constant(BOOL, false, "relisshared")
        .column("relpersistence", CHAR, row -> persistence(row.placed()))
        .column("relkind", CHAR, row -> kind(row.placed().object()))
        .column("relnatts", INT2, row -> Attribute.of(row.placed()).size())
        .column(
            "relchecks",
            INT2,
            row ->
                row.table().map(table -> table.constraints(Constraint.Type.CHECK).size()).orElse(0))
        .column("relhasrules", BOOL, row -> hasQuery(row.placed().object()))
        .column("relhastriggers", BOOL, row -> hasForeignKeys(row.placed()))
        .constant(BOOL, false, "relhassubclass", "relrowsecurity", "relforcerowsecurity")
        .column("relispopulated", BOOL, row -> row.table().filter(Table::unpopulated).isEmpty())
        .column("relreplident", CHAR, row -> row.table().isPresent() ? "d" : "n")
        .constant(BOOL, false, "relispartition")
        .constant(OID, 0, "relrewrite")
        .constant(XID, 0, "relfrozenxid", "relminmxid")
        .constant(ACL, null, "relacl")
        .column("reloptions", TEXTS, row -> Catalogs.assignments(options(row.placed().object())))
        .constant(NODE_TREE, null, "relpartbound");
  }

  private static int method(CatalogObject relation) {
    return switch (relation) {
      case Table _ -> DatabaseTables.HEAP;
      case Index index -> DatabaseTables.METHODS.getOrDefault(index.method(), 0);
      default -> 0;
    };
  }

  private static String persistence(Placed<CatalogObject> relation) {
    if (relation.schema().isTemporary()) {
      return "t";
    }
    return relation.whole() instanceof Table table
            && table.persistence() == Table.Persistence.UNLOGGED
        ? "u"
        : "p";
  }

  private static String kind(CatalogObject relation) {
    return switch (relation) {
      case Table _ when Catalogs.isView(relation) -> "v";
      case Table table -> table.query() == null ? "r" : "m";
      case View _ -> "v";
      case Index _ -> "i";
      case Sequence _ -> "S";
      default -> "c";
    };
  }

  static boolean hasQuery(CatalogObject relation) {
    return relation.kind() == ObjectKind.VIEW || relation.kind() == ObjectKind.MATERIALIZED_VIEW;
  }

  /** PostgreSQL enforces them with triggers, so clients look for them only where there are some. */
  static boolean hasForeignKeys(Placed<? extends CatalogObject> relation) {
    return relation.object() instanceof Table table
        && Stream.<CatalogObject>concat(
                table.constraints().stream(),
                relation.namespace().catalog().dependents(table.oid()).stream())
            .anyMatch(
                object ->
                    object instanceof Constraint constraint && constraint.reference() != null);
  }

  private static Map<String, String> options(CatalogObject relation) {
    return switch (relation) {
      case Table table -> table.options();
      case View view -> view.definition().options();
      default -> Map.of();
    };
  }

  private static SystemTable<?> attributes() {
    return Catalogs.table(1249, "pg_attribute", Attribute::all)
        .column("attrelid", OID, row -> row.relation().oid())
        .column("attname", NAME, row -> row.column().name())
        .column("atttypid", OID, row -> row.dropped() ? 0 : row.type().oid())
        .column("attlen", INT2, row -> row.type().kind().wireLength())
        .column("attnum", INT2, row -> row.column().id())
        .column(
            "atttypmod",
            INT4,
            row -> row.type().domain() == null ? row.type().modifier() : NO_MODIFIER)
        .column("attndims", INT2, row -> row.type().kind() == TypeKind.ARRAY ? 1 : 0)
        .column("attbyval", BOOL, row -> PgType.isByValue(row.type()))
        .column("attalign", CHAR, row -> PgType.alignment(row.type()))
        .column("attstorage", CHAR, row -> PgType.storage(row.type()))
        .constant(CHAR, "", "attcompression")
        .column("attnotnull", BOOL, row -> row.column().notNull())
        .column("atthasdef", BOOL, row -> row.expression().isPresent())
        .constant(BOOL, false, "atthasmissing")
        .column(
            "attidentity",
            CHAR,
            row ->
                row.is(ColumnDefault.Kind.IDENTITY_ALWAYS)
                    ? "a"
                    : row.is(ColumnDefault.Kind.IDENTITY_BY_DEFAULT) ? "d" : "")
        .column(
            "attgenerated",
            CHAR,
            row ->
                row.value()
                    .filter(ColumnDefault::isGenerated)
                    .map(value -> value.virtual() ? "v" : "s")
                    .orElse(""))
        .column("attisdropped", BOOL, Attribute::dropped)
        .constant(BOOL, true, "attislocal")
        .constant(INT2, 0, "attinhcount")
        .column("attcollation", OID, row -> PgType.collation(row.type()))
        .constant(INT2, null, "attstattarget")
        .constant(ACL, null, "attacl")
        .constant(TEXTS, null, "attoptions", "attfdwoptions", "attmissingval");
  }

  private static SystemTable<?> defaults() {
    return Catalogs.table(
            Catalogs.PG_ATTRDEF,
            "pg_attrdef",
            names ->
                Attribute.all(names).stream().filter(row -> row.expression().isPresent()).toList())
        .column("oid", OID, row -> Catalogs.defaultOid(row.relation().oid(), row.column().id()))
        .column("adrelid", OID, row -> row.relation().oid())
        .column("adnum", INT2, row -> row.column().id())
        .column(
            "adbin", NODE_TREE, row -> "default " + row.relation().oid() + " " + row.column().id());
  }

  private static SystemTable<?> sequences() {
    return Catalogs.table(
            2224,
            "pg_sequence",
            names -> Placed.all(names, Sequence.class).stream().map(Placed::object).toList())
        .column("seqrelid", OID, Sequence::oid)
        .column("seqtypid", OID, sequence -> sequence.steps().type().oid())
        .column("seqstart", INT8, sequence -> sequence.steps().start())
        .column("seqincrement", INT8, sequence -> sequence.steps().increment())
        .column("seqmax", INT8, sequence -> sequence.steps().max())
        .column("seqmin", INT8, sequence -> sequence.steps().min())
        .column("seqcache", INT8, sequence -> sequence.steps().cache())
        .column("seqcycle", BOOL, sequence -> sequence.steps().cycle());
  }

  /** A view's query is shown as a rule, which shares the view's OID. */
  private static SystemTable<?> rules() {
    return Catalogs.table(
            Catalogs.PG_REWRITE,
            "pg_rewrite",
            names ->
                Placed.relations(names).stream()
                    .filter(placed -> hasQuery(placed.object()))
                    .toList())
        .column("oid", OID, Placed::oid)
        .constant(NAME, "_RETURN", "rulename")
        .column("ev_class", OID, Placed::oid)
        .constant(CHAR, "1", "ev_type")
        .constant(CHAR, "O", "ev_enabled")
        .constant(BOOL, true, "is_instead")
        .constant(NODE_TREE, "<>", "ev_qual", "ev_action");
  }
}
