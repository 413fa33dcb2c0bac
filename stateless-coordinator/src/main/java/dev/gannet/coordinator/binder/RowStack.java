package dev.gannet.coordinator.binder;

import dev.gannet.coordinator.bound.Relation;
import dev.gannet.coordinator.bound.Scalar;
import dev.gannet.coordinator.bound.Variable;
import dev.gannet.core.storage.StoredColumn;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** A relation that grows by computed columns, each of which may read those before it. */
final class RowStack {
  private final Pass pass;
  private Relation relation;

  RowStack(Pass pass, Relation relation) {
    this.pass = pass;
    this.relation = relation;
  }

  Relation relation() {
    return relation;
  }

  void filter(Scalar condition) {
    relation = new Relation.Filter(relation, condition);
  }

  void leftJoin(Relation right, Scalar condition) {
    relation = new Relation.Join(Relation.Join.Kind.LEFT, relation, right, condition);
  }

  void sortBy(Variable key) {
    relation = new Relation.Sort(relation, List.of(new Relation.Ordering(key, false, false)));
  }

  Variable compute(String name, Scalar value) {
    Variable variable = pass.variable(name, value.type());
    relation = Relations.extend(relation, variable, value);
    return variable;
  }

  /** Computes a value for each of some columns, and gives their variables by column id. */
  Map<Integer, Variable> compute(
      List<StoredColumn> columns, Function<StoredColumn, Scalar> values) {
    List<Relation.Assignment> assignments = new ArrayList<>();
    Map<Integer, Variable> variables = new HashMap<>();
    for (StoredColumn column : columns) {
      Scalar value = values.apply(column);
      Variable variable =
          value instanceof Variable known ? known : pass.variable(column.name(), column.type());
      variables.put(column.id(), variable);
      if (!(value instanceof Variable)) {
        assignments.add(new Relation.Assignment(variable, value));
      }
    }
    extend(assignments);
    return variables;
  }

  void extend(List<Relation.Assignment> assignments) {
    if (!assignments.isEmpty()) {
      Stream<Relation.Assignment> kept =
          relation.outputs().stream().map(output -> new Relation.Assignment(output, output));
      relation = new Relation.Project(relation, Stream.concat(assignments.stream(), kept).toList());
    }
  }

  /** A relation that gives exactly these values. */
  Relation select(List<? extends Scalar> values) {
    List<Variable> outputs =
        values.stream()
            .map(
                value ->
                    pass.variable(
                        value instanceof Variable passed ? passed.name() : "?column?",
                        value.type()))
            .toList();
    return Relations.project(relation, outputs, values);
  }
}
