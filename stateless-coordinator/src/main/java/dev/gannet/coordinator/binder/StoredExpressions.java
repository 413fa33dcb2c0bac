package dev.gannet.coordinator.binder;

import dev.gannet.coordinator.bound.Scalar;
import dev.gannet.coordinator.bound.Variable;
import dev.gannet.coordinator.parser.Parser;
import dev.gannet.coordinator.syntax.Expression;
import dev.gannet.core.storage.StoredColumn;
import dev.gannet.metadata.StoredSql;
import dev.gannet.metadata.StoredSql.Pin;
import dev.gannet.metadata.StoredSql.SeenColumn;
import dev.gannet.metadata.Table;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.IntFunction;

/** Binds the expressions that a table keeps: defaults, generated values, checks and index keys. */
final class StoredExpressions {
  private final Scope scope;
  private final Table table;

  StoredExpressions(Scope scope, Table table) {
    this.scope = scope;
    this.table = table;
  }

  /**
   * An expression about one row.
   *
   * @param row gives the value of a column, by its id; each mention repeats that value
   */
  Operand bind(StoredSql sql, IntFunction<Scalar> row) {
    return bind(sql, row, Scope::bind);
  }

  /**
   * What a column holds if a statement gives it nothing: its default, identity or generated value.
   */
  Scalar value(StoredColumn column, IntFunction<Scalar> row) {
    return table
        .defaultOf(column)
        .map(
            value ->
                bind(value.expression(), row, (place, tree) -> assigned(place, tree, column))
                    .value())
        .orElseGet(() -> new DomainBinder(scope).defaultOf(column));
  }

  static Operand assigned(Scope place, Expression tree, StoredColumn column) {
    Operand value = place.bind(tree);
    return value.with(
        place.coercion().assign(value, column.name(), column.type(), "default expression"));
  }

  private Operand bind(
      StoredSql sql, IntFunction<Scalar> row, BiFunction<Scope, Expression, Operand> binding) {
    return bind(Pins.of(sql), Parser.parseExpression(sql.text()), row, binding);
  }

  Operand bind(
      Pins pins,
      Expression tree,
      IntFunction<Scalar> row,
      BiFunction<Scope, Expression, Operand> binding) {
    Scope place = Scope.root(scope.pass(), scope.namespace().with(pins)).in(Clause.CHECK);
    Map<Variable, Scalar> values = new HashMap<>();
    Optional<Pin> own = pins.at(StoredSql.ROW);
    if (own.isPresent()) {
      List<Range.Field> fields = new ArrayList<>();
      for (SeenColumn seen : own.get().columns()) {
        fields.add(field(place, table, table.column(seen.id()).orElseThrow(), seen.name()));
        values.put((Variable) fields.getLast().value(), row.apply(seen.id()));
      }
      Range range = Range.of(own.get().name(), table, fields);
      place.trace().ifPresent(trace -> trace.brings(null, range));
      place = place.seeing(List.of(range));
    }
    int mark = scope.references().mark();
    Operand bound = binding.apply(place, tree);
    // Left in the log, the row's columns would pass for a correlation of the query around them.
    scope.references().close(mark, place.level());
    return bound.with(substitute(bound.value(), values));
  }

  static Range.Field field(Scope place, Table table, StoredColumn column, String name) {
    return new Range.Field(
        name, place.pass().variable(name, column.type()), name, table.oid(), column.id());
  }

  /** These expressions hold no subqueries. */
  static Scalar substitute(Scalar value, Map<Variable, Scalar> values) {
    if (value instanceof Scalar.Apply apply) {
      List<Scalar> arguments =
          apply.arguments().stream().map(argument -> substitute(argument, values)).toList();
      return new Scalar.Apply(apply.operator(), arguments, apply.type());
    } else if (value instanceof Scalar.Inlined call) {
      return new Scalar.Inlined(
          call.function(),
          call.parameters(),
          call.arguments().stream().map(argument -> substitute(argument, values)).toList(),
          call.body());
    }
    return value instanceof Variable variable ? values.getOrDefault(variable, variable) : value;
  }
}
