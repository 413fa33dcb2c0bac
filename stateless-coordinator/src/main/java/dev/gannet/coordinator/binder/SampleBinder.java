package dev.gannet.coordinator.binder;

import dev.gannet.coordinator.bound.Relation;
import dev.gannet.coordinator.bound.Scalar;
import dev.gannet.coordinator.bound.Variable;
import dev.gannet.coordinator.syntax.Expression;
import dev.gannet.coordinator.syntax.FromItem;
import dev.gannet.coordinator.syntax.QualifiedName;
import dev.gannet.coordinator.system.SystemTable;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.expression.Form;
import dev.gannet.core.expression.Signature;
import dev.gannet.core.storage.RowAddress;
import dev.gannet.core.type.SqlType;
import dev.gannet.functions.set.Sampling;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Binds TABLESAMPLE, as a filter on the addresses of a table's rows. */
final class SampleBinder {
  /** How many neighbouring rows each method takes or leaves together. */
  private static final Map<String, Long> METHODS = Map.of("bernoulli", 1L, "system", 128L);

  private final Scope scope;

  SampleBinder(Scope scope) {
    this.scope = scope.in(Clause.FROM_FUNCTION);
  }

  static SqlError notOfTable(int position) {
    return SqlError.of(
            SqlState.FEATURE_NOT_SUPPORTED,
            "TABLESAMPLE clause can only be applied to tables and materialized views")
        .at(position);
  }

  /** Takes the scan of all columns. */
  Output bind(Output table, FromItem.Sample sample) {
    QualifiedName method = sample.method();
    Long together = METHODS.get(method.name());
    if (!(table.relation() instanceof Relation.Scan scan)
        || SystemTable.isSystem(scan.tableOid())) {
      throw notOfTable(method.position());
    } else if (together == null) {
      throw SqlError.of(SqlState.UNDEFINED_OBJECT, "tablesample method %s does not exist", method)
          .at(method.position());
    } else if (sample.arguments().size() != 1) {
      throw SqlError.of(
              SqlState.INVALID_TABLESAMPLE_ARGUMENT,
              "tablesample method %s requires 1 argument, not %d",
              method,
              sample.arguments().size())
          .at(method.position());
    }
    List<Variable> address =
        RowAddress.COLUMNS.stream()
            .map(column -> scope.pass().variable(column.name(), column.type()))
            .toList();
    Relation rows =
        new Relation.Scan(
            scan.tableOid(),
            scan.table(),
            scan.alias(),
            Stream.concat(scan.columns().stream(), RowAddress.COLUMNS.stream()).toList(),
            Stream.concat(scan.outputs().stream(), address.stream()).toList());
    Scalar taken =
        Scalars.test(
            Sampling.IS_TAKEN,
            address.getFirst(),
            address.getLast(),
            new Scalar.Constant(together, SqlType.INT8),
            number("TABLESAMPLE", sample.arguments().getFirst()),
            sample.seed() == null ? randomSeed() : number("REPEATABLE", sample.seed()));
    return table.with(Relations.keep(new Relation.Filter(rows, taken), table.variables()));
  }

  private Scalar number(String construct, Expression value) {
    Scalar given = scope.coercion().argument(construct, scope.bind(value), SqlType.FLOAT8);
    return new Scalar.Apply(
        Form.COALESCE,
        List.of(given, new Scalar.Constant(Double.NaN, SqlType.FLOAT8)),
        SqlType.FLOAT8);
  }

  /** As a subquery it is drawn once for each execution. */
  private Scalar randomSeed() {
    scope.pass().callVolatile();
    Scalar random = new Scalar.Apply(Signature.of("random"), List.of(), SqlType.FLOAT8);
    return new Scalar.Subquery(
        Relations.project(
            Relations.ONE_ROW,
            List.of(scope.pass().variable("seed", SqlType.FLOAT8)),
            List.of(random)));
  }
}
