package dev.gannet.coordinator.binder;

import dev.gannet.coordinator.bound.Relation;
import dev.gannet.coordinator.bound.Relation.SetOperation;
import dev.gannet.coordinator.bound.Scalar;
import dev.gannet.coordinator.bound.Variable;
import dev.gannet.coordinator.syntax.Query;
import dev.gannet.coordinator.syntax.QueryBody;
import dev.gannet.coordinator.syntax.QueryBody.Combination;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.expression.Form;
import dev.gannet.core.type.SqlType;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Binds UNION, INTERSECT and EXCEPT. */
final class SetOperationBinder {
  private final Scope scope;

  SetOperationBinder(Scope scope) {
    this.scope = scope;
  }

  /** Binds the UNION of a query of WITH RECURSIVE, whose last operand may read the query's rows. */
  Output recursive(Combination union, Recursion recursion) {
    List<QueryBody> bodies = union.operands();
    List<QueryBody> before = bodies.subList(0, bodies.size() - 1);
    Output initial =
        new QueryBinder(scope)
            .untyped(
                Query.of(
                    before.size() == 1
                        ? before.getFirst()
                        : new Combination(union.kind(), union.all(), before)));
    List<SqlType> own = types(initial.columns());
    Output typedInitial = converted(initial, own);
    recursion.beginStep(typedInitial, scope.level());
    Output step = new QueryBinder(scope).untyped(Query.of(bodies.getLast()));
    List<Output.Item> typed =
        recursion.readsItself() ? resultColumns(initial.columns(), own) : initial.columns();
    List<SqlType> types = commonTypes(union.kind().name(), typed, step.columns());
    Output result = new Output(initial.relation(), resultColumns(typed, types));
    if (!recursion.readsItself()) {
      return combine(
          union, List.of(converted(initial, types), converted(step, types)), result.columns());
    }
    recursion.checkTypes(types);
    return recursion.of(
        typedInitial.relation(), converted(step, types), union.all(), result.columns());
  }

  /**
   * PostgreSQL settles types two operands at a time, from the left. So a chain stays one operation
   * for as long as its types hold, and what came before a change of type becomes one operand.
   */
  Output bind(Combination combination) {
    List<Output> operands = new ArrayList<>();
    List<Output.Item> columns = List.of();
    for (QueryBody body : combination.operands()) {
      Output next = new QueryBinder(scope).untyped(Query.of(body));
      if (operands.isEmpty()) {
        columns = next.columns();
      } else {
        List<SqlType> types = commonTypes(combination.kind().name(), columns, next.columns());
        if (operands.size() == 1 || !types.equals(types(columns))) {
          Output before =
              operands.size() == 1 ? operands.getFirst() : combine(combination, operands, columns);
          operands = new ArrayList<>(List.of(converted(before, types)));
          columns = resultColumns(columns, types);
        }
        next = converted(next, types);
      }
      operands.add(next);
    }
    return combine(combination, operands, columns);
  }

  private static List<SqlType> types(List<Output.Item> columns) {
    return columns.stream().map(column -> column.variable().type()).toList();
  }

  private static List<SqlType> commonTypes(
      String keyword, List<Output.Item> left, List<Output.Item> right) {
    if (left.size() != right.size()) {
      throw SqlError.of(
              SqlState.SYNTAX_ERROR, "each %s query must have the same number of columns", keyword)
          .at(right.isEmpty() ? SqlError.NO_POSITION : right.getFirst().operand().position());
    }
    return IntStream.range(0, left.size())
        .mapToObj(
            i ->
                Coercion.commonType(
                    keyword, List.of(left.get(i).operand(), right.get(i).operand())))
        .toList();
  }

  private List<Output.Item> resultColumns(List<Output.Item> first, List<SqlType> types) {
    List<Output.Item> columns = new ArrayList<>();
    for (Output.Item column : first) {
      Variable variable = scope.pass().variable(column.name(), types.get(columns.size()));
      columns.add(new Output.Item(column.name(), variable, column.operand().with(variable), 0, 0));
    }
    return columns;
  }

  private Output converted(Output operand, List<SqlType> types) {
    List<Scalar> values = new ArrayList<>();
    for (Output.Item column : operand.columns()) {
      values.add(scope.coercion().to(column.operand(), types.get(values.size())));
    }
    if (values.equals(operand.variables())) {
      return operand;
    }
    Output output = new Output(operand.relation(), resultColumns(operand.columns(), types));
    return output.with(Relations.project(operand.relation(), output.variables(), values));
  }

  private Output combine(
      Combination combination, List<Output> operands, List<Output.Item> columns) {
    SetOperation.Kind kind = SetOperation.Kind.valueOf(combination.kind().name());
    List<Relation> inputs = operands.stream().map(Output::relation).toList();
    List<Variable> outputs = columns.stream().map(Output.Item::variable).toList();
    // The operations compare values as they are held, which would tell paddings apart.
    if (!outputs.isEmpty() && outputs.stream().noneMatch(v -> v.type().holdsPadding())) {
      return new Output(new SetOperation(kind, combination.all(), inputs, outputs), columns);
    } else if (kind == SetOperation.Kind.UNION) {
      Output all = new Output(new SetOperation(kind, true, inputs, outputs), columns);
      return combination.all() ? all : Grouping.distinct(scope.pass(), all);
    } else if (combination.all()) {
      throw SqlError.unsupported(
          kind
              + " ALL "
              + (outputs.isEmpty() ? "without columns" : "of character values of unlike lengths"));
    }
    Output left = operands.getFirst();
    Scalar found = hasRow(operands.getLast(), left.variables());
    Relation kept =
        new Relation.Filter(
            left.relation(), Scalars.notIf(kind == SetOperation.Kind.EXCEPT, found));
    return Grouping.distinct(
        scope.pass(), new Output(Relations.project(kept, outputs, left.variables()), columns));
  }

  private static Scalar hasRow(Output query, List<Variable> row) {
    List<Variable> variables = query.variables();
    List<Scalar> same = new ArrayList<>();
    for (int i = 0; i < row.size(); i++) {
      same.add(
          Scalars.test(
              Form.NOT_DISTINCT, Scalars.unpadded(variables.get(i)), Scalars.unpadded(row.get(i))));
    }
    return new Scalar.Exists(new Relation.Filter(query.relation(), Scalars.and(same)));
  }
}
