package dev.gannet.coordinator.binder;

import dev.gannet.coordinator.bound.BoundQuery;
import dev.gannet.coordinator.bound.BoundWrite;
import dev.gannet.coordinator.bound.Relation;
import dev.gannet.coordinator.bound.Scalar;
import dev.gannet.coordinator.bound.Variable;
import dev.gannet.coordinator.syntax.Expression;
import dev.gannet.coordinator.syntax.Name;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.expression.Comparison;
import dev.gannet.core.expression.Form;
import dev.gannet.core.expression.Signature;
import dev.gannet.core.plan.WriteRules;
import dev.gannet.core.storage.StoredColumn;
import dev.gannet.core.type.SqlType;
import dev.gannet.metadata.Constraint;
import dev.gannet.metadata.Index;
import dev.gannet.metadata.Table;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Binds the queries that nobody writes: those that load, rewrite and check a table's rows. */
public final class TableQueries {
  private final Binder binder;
  private final Table table;

  public TableQueries(Binder binder, Table table) {
    this.binder = binder;
    this.table = table;
  }

  /** The columns that a COPY lists, or if it lists none, all that are not generated. */
  public static List<StoredColumn> copied(Table table, List<Name> names) {
    List<StoredColumn> columns = new ArrayList<>();
    for (StoredColumn column : Binder.columns(table, names)) {
      if (!RowRules.isGenerated(table, column)) {
        columns.add(column);
      } else if (!names.isEmpty()) {
        throw SqlError.of(
                SqlState.INVALID_COLUMN_REFERENCE,
                "column \"%s\" is a generated column",
                column.name())
            .detail("Generated columns cannot be used in COPY.");
      }
    }
    return columns;
  }

  /**
   * The one write of a COPY FROM. Its rows are projections over VALUES that stand for the fields.
   */
  public BoundQuery copy(List<StoredColumn> fields) {
    return binder.bind(
        ParameterTypes.NONE,
        scope -> {
          Map<Integer, Scalar> given = new HashMap<>();
          List<Variable> variables = new ArrayList<>();
          for (StoredColumn field : fields) {
            variables.add(scope.pass().variable(field.name(), field.type()));
            given.put(field.id(), variables.getLast());
          }
          return new WriteBinder(
                  scope,
                  new ChangeTarget(scope, table),
                  new RowStack(scope.pass(), new Relation.Values(List.of(), variables)))
              .arm(new WriteBinder.Arm(WriteRules.Action.INSERT, given))
              .finish("Insert", BoundWrite.Access.APPEND, null, _ -> List.of());
        });
  }

  /**
   * The table's rows as another definition of it takes them.
   *
   * @param using by column id, expressions over the old row
   */
  public BoundQuery converted(Table after, Map<Integer, Expression> using) {
    return query(
        table.oid(),
        (scope, old, rows) -> {
          Scope place = scope.seeing(List.of(old.named(table.name()))).in(Clause.CHECK);
          RowRules rules = new RowRules(scope, after);
          TableRow row =
              rules.complete(
                  rows,
                  column -> {
                    Expression source = using.get(column.id());
                    if (source == null && table.column(column.id()).isEmpty()) {
                      return rules.defaultOf(column);
                    }
                    Operand value =
                        source == null
                            ? new Operand(
                                old.get(column.id()),
                                new Expression.DefaultMarker(SqlError.NO_POSITION))
                            : place.bind(source);
                    return scope
                        .coercion()
                        .assign(value, column.name(), column.type(), "expression");
                  },
                  Scalar.TRUE);
          return rows.select(row.values());
        });
  }

  /** A row if the column holds a NULL. */
  public BoundQuery nulls(StoredColumn column) {
    // The definition must not let the optimizer assume the answer.
    Table lenient = table.edit().putColumn(column.withNotNull(false)).build();
    return new TableQueries(binder, lenient)
        .firstWhere((_, row) -> Scalars.test(Form.IS_NULL, row.get(column.id())));
  }

  /** A row if one breaks a CHECK constraint. */
  public BoundQuery violations(Constraint check) {
    return firstWhere((scope, row) -> new RowRules(scope, table).fails(check, row));
  }

  /** One key, if there is any, that two rows of the files of an OID share. */
  public BoundQuery duplicates(Index index, int oid) {
    return query(
        oid,
        (scope, row, rows) -> {
          RowRules.Key key = new RowRules(scope, table).key(index, row);
          rows.filter(key.isCovered());
          List<Relation.Assignment> keys =
              key.values().stream()
                  .map(
                      value ->
                          new Relation.Assignment(
                              scope.pass().variable("key", value.type()), value))
                  .toList();
          Variable count = scope.pass().variable("count", SqlType.INT8);
          RowStack groups =
              new RowStack(
                  scope.pass(),
                  new Relation.Aggregate(
                      rows.relation(),
                      keys,
                      List.of(
                          new Relation.Measure(
                              count, Signature.of("count"), List.of(), false, Scalar.TRUE))));
          groups.filter(Scalars.test(Comparison.GT, count, new Scalar.Constant(1L, SqlType.INT8)));
          return first(groups.select(keys.stream().map(Relation.Assignment::variable).toList()));
        });
  }

  /**
   * One key, if there is any, that the files of two OIDs share.
   *
   * @param bounded a key column, if the other files' rows need only be read where it lies between
   *     two parameters
   */
  public BoundQuery collisions(
      Index index, int ownOid, int othersOid, @Nullable StoredColumn bounded) {
    List<SqlType> parameters =
        bounded == null ? List.of() : List.of(bounded.type(), bounded.type());
    return query(
        ownOid,
        new ParameterTypes(parameters, false),
        (scope, row, rows) -> {
          RowRules rules = new RowRules(scope, table);
          TableRow.Reading others = TableRow.read(scope.pass(), table, othersOid, table.name());
          RowRules.Key key = rules.key(index, row);
          RowStack matches = new RowStack(scope.pass(), others.relation());
          if (bounded != null) {
            Variable column = others.row().get(bounded.id());
            matches.filter(
                Scalars.and(
                    List.of(
                        Scalars.test(
                            Comparison.GE, column, new Scalar.Parameter(0, bounded.type())),
                        Scalars.test(
                            Comparison.LE, column, new Scalar.Parameter(1, bounded.type())))));
          }
          matches.filter(key.conflictsWith(rules.key(index, others.row())));
          rows.filter(new Scalar.Exists(matches.relation()));
          return first(rows.select(key.values()));
        });
  }

  private BoundQuery firstWhere(BiFunction<Scope, TableRow, Scalar> condition) {
    return query(
        table.oid(),
        (scope, row, rows) -> {
          rows.filter(condition.apply(scope, row));
          return first(rows.select(List.of(Scalar.TRUE)));
        });
  }

  private static Relation first(Relation rows) {
    return new Relation.Limit(
        rows, Scalars.nullOf(SqlType.INT8), new Scalar.Constant(1L, SqlType.INT8));
  }

  /** Builds a query on a reading of the table. */
  private interface Shape {
    Relation over(Scope scope, TableRow row, RowStack rows);
  }

  private BoundQuery query(int oid, Shape shape) {
    return query(oid, ParameterTypes.NONE, shape);
  }

  private BoundQuery query(int oid, ParameterTypes parameters, Shape shape) {
    return binder.bind(
        parameters,
        scope -> {
          TableRow.Reading reading = TableRow.read(scope.pass(), table, oid, table.name());
          Relation relation =
              shape.over(scope, reading.row(), new RowStack(scope.pass(), reading.relation()));
          Expression source = new Expression.DefaultMarker(SqlError.NO_POSITION);
          return new Output(
              relation,
              relation.outputs().stream()
                  .map(
                      output ->
                          new Output.Item(output.name(), output, new Operand(output, source), 0, 0))
                  .toList());
        });
  }
}
