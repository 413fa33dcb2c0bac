package dev.gannet.coordinator.binder;

import dev.gannet.coordinator.bound.Relation;
import dev.gannet.coordinator.bound.Relation.Assignment;
import dev.gannet.coordinator.bound.Scalar;
import dev.gannet.coordinator.bound.Variable;
import java.util.ArrayList;
import java.util.List;

/** Builds the bound relations that many constructs are lowered to. */
final class Relations {
  /** What a SELECT without FROM reads. */
  static final Relation ONE_ROW = new Relation.Values(List.of(List.of()), List.of());

  private Relations() {}

  /** Gives each variable the value at its position. */
  static Relation project(Relation input, List<Variable> variables, List<? extends Scalar> values) {
    List<Assignment> assignments = new ArrayList<>();
    for (int i = 0; i < variables.size(); i++) {
      assignments.add(new Assignment(variables.get(i), values.get(i)));
    }
    return new Relation.Project(input, assignments);
  }

  /** Adds a computed column. */
  static Relation extend(Relation input, Variable variable, Scalar value) {
    List<Assignment> assignments = new ArrayList<>();
    input.outputs().forEach(output -> assignments.add(new Assignment(output, output)));
    assignments.add(new Assignment(variable, value));
    return new Relation.Project(input, assignments);
  }

  /** Gives exactly these of its input's variables. */
  static Relation keep(Relation input, List<Variable> variables) {
    return input.outputs().equals(variables) ? input : project(input, variables, variables);
  }
}
