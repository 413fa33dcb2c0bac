package dev.gannet.coordinator.binder;

import static java.util.Objects.requireNonNull;

import dev.gannet.coordinator.bound.Relation;
import dev.gannet.coordinator.bound.Scalar;
import dev.gannet.coordinator.bound.Variable;
import dev.gannet.coordinator.syntax.Change;
import dev.gannet.coordinator.syntax.Expression;
import dev.gannet.coordinator.syntax.Name;
import dev.gannet.coordinator.syntax.Query;
import dev.gannet.coordinator.syntax.QueryBody;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Binds a query at a level of its own: WITH, then its body with the clauses around it. */
final class QueryBinder {
  private final Scope outer;

  QueryBinder(Scope outer) {
    this.outer = outer;
  }

  /** Binds a query whose untyped columns are text. */
  Output query(Query query) {
    return bind(query, false);
  }

  /** Binds a query whose untyped columns are left for a set operation or an INSERT to type. */
  Output untyped(Query query) {
    return bind(query, true);
  }

  /** Binds a query of WITH RECURSIVE. */
  Output recursive(Query query, Recursion recursion) {
    return bind(query, false, recursion);
  }

  private Output bind(Query query, boolean leaveUntyped) {
    return bind(query, leaveUntyped, null);
  }

  private Output bind(Query query, boolean leaveUntyped, @Nullable Recursion recursion) {
    outer.pass().enter();
    int mark = outer.references().mark();
    Scope scope = with(outer.nested(), query.with());
    SelectBinder select = new SelectBinder(scope, query, leaveUntyped);
    Output output =
        switch (query.body()) {
          case QueryBody.Select body -> select.select(body);
          case QueryBody.ValuesList values -> select.allOf(values(scope, values), "*VALUES*");
          case QueryBody.Combination union
              when recursion != null && union.kind() == QueryBody.Combination.Kind.UNION ->
              select.ofSetOperation(new SetOperationBinder(scope).recursive(union, recursion));
          case QueryBody.Combination combination ->
              select.ofSetOperation(new SetOperationBinder(scope).bind(combination));
          case Change change -> {
            outer.pass().writes().requireAllowed(outer, change);
            yield new ChangeBinder(scope, change).bind(change);
          }
          case Query inner -> select.allOf(new QueryBinder(scope).bind(inner, leaveUntyped), null);
        };
    outer.references().close(mark, scope.level());
    outer.pass().leave();
    return output;
  }

  /** Adds WITH queries to a scope. Each sees those before it, or with RECURSIVE all. */
  static Scope with(Scope scope, List<Query.Cte> queries) {
    Map<String, CommonTable> tables = new HashMap<>();
    for (Query.Cte query : queries) {
      Name name = query.name();
      if (tables.containsKey(name.text())) {
        throw SqlError.of(
                SqlState.DUPLICATE_ALIAS,
                "WITH query name \"%s\" specified more than once",
                name.text())
            .at(name.position());
      }
      tables.put(
          name.text(),
          new CommonTable(query, scope.with(query.recursive() ? tables : Map.copyOf(tables))));
    }
    queries.forEach(query -> requireNonNull(tables.get(query.name().text())).define());
    return scope.with(tables);
  }

  private static Output values(Scope scope, QueryBody.ValuesList values) {
    checkRowLengths(values);
    ExpressionBinder expressions = new ExpressionBinder(scope.in(Clause.VALUES));
    List<List<Operand>> operands = values.rows().stream().map(expressions::bindAll).toList();
    List<Output.Item> columns = new ArrayList<>();
    for (Operand first : operands.getFirst()) {
      int index = columns.size();
      List<Operand> column = operands.stream().map(row -> row.get(index)).toList();
      String name = "column" + (index + 1);
      Variable variable = scope.pass().variable(name, Coercion.commonType("VALUES", column));
      columns.add(new Output.Item(name, variable, first.with(variable), 0, 0));
    }
    List<Variable> variables = columns.stream().map(Output.Item::variable).toList();
    Coercion coercion = scope.coercion();
    List<List<Scalar>> rows = new ArrayList<>();
    for (List<Operand> row : operands) {
      rows.add(
          IntStream.range(0, row.size())
              .mapToObj(i -> coercion.to(row.get(i), variables.get(i).type()))
              .toList());
    }
    return new Output(new Relation.Values(rows, variables), columns);
  }

  static void checkRowLengths(QueryBody.ValuesList values) {
    SelectBinder.checkWidth(values.rows().getFirst().size());
    for (List<Expression> row : values.rows()) {
      if (row.size() != values.rows().getFirst().size()) {
        throw SqlError.of(SqlState.SYNTAX_ERROR, "VALUES lists must all be the same length")
            .at(row.getFirst().start());
      }
    }
  }
}
