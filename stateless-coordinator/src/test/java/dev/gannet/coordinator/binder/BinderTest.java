package dev.gannet.coordinator.binder;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gannet.coordinator.bound.BoundQuery;
import dev.gannet.coordinator.bound.Relation;
import dev.gannet.coordinator.bound.Scalar;
import dev.gannet.coordinator.bound.SessionValue;
import dev.gannet.coordinator.bound.Variable;
import dev.gannet.coordinator.parser.Parser;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.storage.StoredColumn;
import dev.gannet.core.type.Bytes;
import dev.gannet.core.type.SqlType;
import dev.gannet.metadata.Catalog;
import dev.gannet.metadata.CatalogObject;
import dev.gannet.metadata.Database;
import dev.gannet.metadata.NameSpace;
import dev.gannet.metadata.Schema;
import dev.gannet.metadata.Table;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** What SQL test files cannot see: parameters, origins, sharing and limits. */
class BinderTest {
  private static final Database DATABASE = new Database(1, "db", CatalogObject.SUPERUSER);
  private static final Schema PUBLIC = new Schema(2, 1, "public", CatalogObject.SUPERUSER);
  private static final Table TABLE =
      Table.of(
          3,
          2,
          "t",
          CatalogObject.SUPERUSER,
          List.of(
              new StoredColumn(1, "i", SqlType.INT4, false),
              new StoredColumn(2, "c", SqlType.character(3), false)),
          1);

  private record FixedCatalog(List<CatalogObject> objects) implements Catalog {
    @Override
    public Optional<CatalogObject> object(int oid) {
      return objects.stream().filter(object -> object.oid() == oid).findFirst();
    }

    @Override
    public Optional<CatalogObject> child(int parent, NameSpace space, String name) {
      return children(parent).stream().filter(object -> object.name().equals(name)).findFirst();
    }

    @Override
    public List<CatalogObject> children(int parent) {
      return objects.stream().filter(object -> object.parent() == parent).toList();
    }

    @Override
    public List<CatalogObject> dependents(int oid) {
      return List.of();
    }
  }

  private static BoundQuery bind(String sql, SqlType... declared) {
    Catalog catalog = new FixedCatalog(List.of(DATABASE, PUBLIC, TABLE));
    return new Binder(new Namespace(catalog, DATABASE, List.of("$user", "public")))
        .query(Parser.parseQuery(sql), ParameterTypes.declared(List.of(declared)));
  }

  private static void assertFails(String sql, SqlState state) {
    assertThatThrownBy(() -> bind(sql))
        .isInstanceOfSatisfying(SqlError.class, e -> assertThat(e.state()).isEqualTo(state));
  }

  private static List<Scalar> selected(BoundQuery query) {
    return ((Relation.Project) query.relation())
        .assignments().stream().map(Relation.Assignment::value).toList();
  }

  private static Relation source(BoundQuery query) {
    return ((Relation.Project) query.relation()).input();
  }

  @Test
  void infersTheTypesOfParameters() {
    assertThat(
            bind("SELECT $1 FROM t WHERE c = $2 AND ($3 IS NULL OR i > $3) LIMIT $4")
                .parameterTypes())
        .containsExactly(SqlType.TEXT, SqlType.BPCHAR, SqlType.INT4, SqlType.INT8);
    assertThat(bind("SELECT $1 + $2", SqlType.UNKNOWN, SqlType.FLOAT8).parameterTypes())
        .containsExactly(SqlType.FLOAT8, SqlType.FLOAT8);
    assertFails("SELECT $2::int", SqlState.INDETERMINATE_DATATYPE);
    assertFails("SELECT $1, $1::int", SqlState.AMBIGUOUS_PARAMETER);
  }

  @Test
  void sessionValuesFollowEvenTheParametersThatComeLaterInTheText() {
    BoundQuery query = bind("SELECT now(), $1::int, current_timestamp, version()");
    assertThat(selected(query).stream().map(value -> ((Scalar.Parameter) value).index()))
        .containsExactly(1, 0, 1, 2);
    assertThat(query.sessionValues().stream().map(SessionValue::kind))
        .containsExactly(SessionValue.Kind.TRANSACTION_START, SessionValue.Kind.VERSION);
  }

  @Test
  void plainColumnsKeepTheirOriginThroughSubqueries() {
    BoundQuery query = bind("SELECT k, k || '' FROM (SELECT c AS k FROM t) u");
    assertThat(query.columns().stream().map(c -> List.of(c.tableOid(), c.columnNumber())))
        .containsExactly(List.of(TABLE.oid(), 2), List.of(0, 0));
  }

  @Test
  void comparesACharColumnWithoutCastingIt() {
    Scalar.Apply equal = (Scalar.Apply) selected(bind("SELECT c = 'a  ' FROM t")).getFirst();
    assertThat(equal.arguments().getFirst()).isInstanceOf(Variable.class);
    assertThat(equal.arguments().getLast())
        .isEqualTo(new Scalar.Constant(Bytes.of("a"), SqlType.TEXT));
  }

  @Test
  void sharesAWithQueryOnlyIfItIsReadTwiceOrMaterialized() {
    assertThat(source(bind("WITH w AS (TABLE t) TABLE w"))).isInstanceOf(Relation.Project.class);
    assertThat(source(bind("WITH w AS MATERIALIZED (TABLE t) TABLE w")))
        .isInstanceOf(Relation.Shared.class);
    Relation.Join twice = (Relation.Join) source(bind("WITH w AS (TABLE t) SELECT FROM w, w v"));
    assertThat(((Relation.Shared) twice.left()).id())
        .isEqualTo(((Relation.Shared) twice.right()).id());
    assertThat(twice.outputs()).doesNotHaveDuplicates();
  }

  @Test
  void keepsLongListsFlat() {
    int length = 10 * Pass.MAX_DEPTH;
    Scalar in = selected(bind("SELECT i IN (0" + ", 1".repeat(length) + ") FROM t")).getFirst();
    assertThat(((Scalar.Apply) in).arguments()).hasSize(length + 2);
    Relation union = bind("SELECT 1" + " UNION ALL SELECT 2".repeat(length)).relation();
    assertThat(((Relation.SetOperation) union).inputs()).hasSize(length + 1);
  }

  @Test
  void refusesTextThatWouldExpandExponentially() {
    assertFails(
        "SELECT " + "nullif(".repeat(40) + "1" + ", 2)".repeat(40), SqlState.STATEMENT_TOO_COMPLEX);
  }
}
