package dev.gannet.coordinator.pgcatalog;

import static dev.gannet.coordinator.pgcatalog.CatalogTypes.*;
import static dev.gannet.core.type.SqlType.*;

import dev.gannet.coordinator.system.SystemTable;
import dev.gannet.metadata.Constraint;
import dev.gannet.metadata.Index;
import dev.gannet.metadata.StoredSql;
import dev.gannet.metadata.Table;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The catalogs of indexes and constraints. */
final class KeyTables {
  private static final int DESCENDING = 1;
  private static final int NULLS_FIRST = 2;

  private static final Map<String, String> ACTIONS =
      Map.of(
          "NO ACTION", "a", "RESTRICT", "r", "CASCADE", "c", "SET NULL", "n", "SET DEFAULT", "d");

  private KeyTables() {}

  static List<SystemTable<?>> all() {
    return List.of(indexes(), constraints());
  }

  /** The ids of an index's keys and then of its included columns. */
  static List<Integer> columns(Index index) {
    return Stream.concat(index.keyColumns().stream(), index.included().stream()).toList();
  }

  private static SystemTable<?> indexes() {
    return Catalogs.table(2610, "pg_index", names -> Placed.all(names, Index.class))
        .column("indexrelid", OID, Placed::oid)
        .column("indrelid", OID, row -> row.object().table())
        .column("indnatts", INT2, row -> columns(row.object()).size())
        .column("indnkeyatts", INT2, row -> row.object().keys().size())
        .column("indisunique", BOOL, row -> row.object().unique())
        .column("indnullsnotdistinct", BOOL, row -> row.object().nullsNotDistinct())
        .column(
            "indisprimary",
            BOOL,
            row ->
                ((Table) row.whole())
                    .primaryKey()
                    .filter(key -> key.index() == row.oid())
                    .isPresent())
        .constant(BOOL, false, "indisexclusion")
        .constant(BOOL, true, "indimmediate")
        .constant(BOOL, false, "indisclustered")
        .constant(BOOL, true, "indisvalid")
        .constant(BOOL, false, "indcheckxmin")
        .constant(BOOL, true, "indisready", "indislive")
        .constant(BOOL, false, "indisreplident")
        .column("indkey", INT2VECTOR, row -> columns(row.object()))
        .column("indcollation", OIDVECTOR, KeyTables::collations)
        .column("indclass", OIDVECTOR, row -> Collections.nCopies(row.object().keys().size(), 0))
        .column(
            "indoption",
            INT2VECTOR,
            row ->
                row.object().keys().stream()
                    .map(
                        key ->
                            (key.descending() ? DESCENDING : 0)
                                | (key.nullsFirst() ? NULLS_FIRST : 0))
                    .toList())
        .column(
            "indexprs",
            NODE_TREE,
            row -> row.object().keyColumns().contains(0) ? "keys " + row.oid() : null)
        .column(
            "indpred",
            NODE_TREE,
            row -> row.object().predicate() == null ? null : "predicate " + row.oid());
  }

  private static List<Integer> collations(Placed<Index> index) {
    Table table = (Table) index.whole();
    return index.object().keyColumns().stream()
        .map(id -> table.column(id).map(column -> PgType.collation(column.type())).orElse(0))
        .toList();
  }

  private static SystemTable<?> constraints() {
    return Catalogs.table(Catalogs.PG_CONSTRAINT, "pg_constraint", Placed::constraints)
        .column("oid", OID, Placed::oid)
        .column("conname", NAME, Placed::name)
        .column("connamespace", OID, row -> row.schema().oid())
        .column("contype", CHAR, row -> type(row.object().type()))
        .column(
            "condeferrable", BOOL, row -> clause(row, Constraint.Reference.DEFERRABLE).isPresent())
        .column(
            "condeferred",
            BOOL,
            row -> clause(row, Constraint.Reference.INITIALLY_DEFERRED).isPresent())
        .column(
            "conenforced", BOOL, row -> clause(row, Constraint.Reference.NOT_ENFORCED).isEmpty())
        .column("convalidated", BOOL, row -> row.object().validated())
        .column("conrelid", OID, row -> row.whole() instanceof Table ? row.parent() : 0)
        .column("contypid", OID, row -> row.whole() instanceof Table ? 0 : row.parent())
        .column("conindid", OID, row -> row.object().index())
        .constant(OID, 0, "conparentid")
        .column("confrelid", OID, row -> reference(row).map(Constraint.Reference::table).orElse(0))
        .column(
            "confupdtype",
            CHAR,
            row -> action(row, Constraint.Reference.ON_UPDATE).map(ACTIONS::get).orElse(" "))
        .column(
            "confdeltype",
            CHAR,
            row -> action(row, Constraint.Reference.ON_DELETE).map(ACTIONS::get).orElse(" "))
        .column(
            "confmatchtype",
            CHAR,
            row ->
                reference(row)
                    .map(_ -> clause(row, Constraint.Reference.MATCH).isPresent() ? "f" : "s")
                    .orElse(" "))
        .constant(BOOL, true, "conislocal")
        .constant(INT2, 0, "coninhcount")
        .column("connoinherit", BOOL, row -> row.object().index() != 0)
        .constant(BOOL, false, "conperiod")
        .column(
            "conkey",
            INT2S,
            row -> Optional.of(columns(row.object())).filter(ids -> !ids.isEmpty()))
        .column("confkey", INT2S, row -> reference(row).map(Constraint.Reference::columns))
        .constant(OIDS, null, "conpfeqop", "conppeqop", "conffeqop")
        .constant(INT2S, null, "confdelsetcols")
        .constant(OIDS, null, "conexclop")
        .column(
            "conbin",
            NODE_TREE,
            row -> row.object().condition() == null ? null : "check " + row.oid());
  }

  /** The ids of the columns that a constraint is on, or that its condition reads. */
  static List<Integer> columns(Constraint constraint) {
    StoredSql condition = constraint.condition();
    return condition == null ? constraint.columns() : condition.columnsOf(constraint.table());
  }

  private static String type(Constraint.Type type) {
    return switch (type) {
      case NOT_NULL -> "n";
      case CHECK -> "c";
      case PRIMARY_KEY -> "p";
      case UNIQUE -> "u";
      case FOREIGN_KEY -> "f";
    };
  }

  static Optional<Constraint.Reference> reference(Placed<Constraint> constraint) {
    return Optional.ofNullable(constraint.object().reference());
  }

  static Optional<String> clause(Placed<Constraint> constraint, String keywords) {
    return reference(constraint).map(reference -> reference.clauses().get(keywords));
  }

  /** What a foreign key says is done on an event, in SQL's words. */
  static Optional<String> action(Placed<Constraint> constraint, String event) {
    return reference(constraint).map(_ -> clause(constraint, event).orElse("NO ACTION"));
  }
}
