package dev.gannet.coordinator.binder;

import static java.util.Objects.requireNonNull;

import dev.gannet.coordinator.bound.Relation;
import dev.gannet.coordinator.bound.Relation.Measure;
import dev.gannet.coordinator.bound.Scalar;
import dev.gannet.coordinator.bound.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What one SELECT collects while its clauses, and the subqueries in them, are bound. */
final class QueryLevel {

  private final List<Range> ranges = new ArrayList<>();
  private final List<Measure> measures = new ArrayList<>();
  private final List<Scalar> directArguments = new ArrayList<>();
  private final List<Grouping.Test> groupingTests = new ArrayList<>();
  private final NamedWindows namedWindows = new NamedWindows();
  private final List<WindowGroup> windows = new ArrayList<>();
  private final List<SetCallBinder.Listed> setCalls = new ArrayList<>();
  private final List<Relation.Assignment> operands = new ArrayList<>();
  private final Map<Integer, String> subqueryNames = new HashMap<>();
  private final Equivalence equivalence = new Equivalence();
  private @Nullable List<Variable> parameters;

  /** Makes this the level around the body of a SQL function, whose arguments are some variables. */
  void enterFunction(List<Variable> arguments) {
    parameters = arguments;
  }

  boolean isFunction() {
    return parameters != null;
  }

  List<Variable> parameters() {
    return requireNonNull(parameters);
  }

  Equivalence equivalence() {
    return equivalence;
  }

  /** The name of each scalar subquery's column, by the subquery's position. */
  Map<Integer, String> subqueryNames() {
    return subqueryNames;
  }

  /** Every FROM item so far, visible or not, so that errors can explain what is out of reach. */
  List<Range> ranges() {
    return ranges;
  }

  List<Measure> measures() {
    return measures;
  }

  /** The volatile operands of the select list, each of which may read those before it. */
  List<Relation.Assignment> operands() {
    return operands;
  }

  /** The arguments of ordered-set aggregates that may read only grouped columns. */
  List<Scalar> directArguments() {
    return directArguments;
  }

  List<Grouping.Test> groupingTests() {
    return groupingTests;
  }

  NamedWindows namedWindows() {
    return namedWindows;
  }

  List<WindowGroup> windows() {
    return windows;
  }

  List<SetCallBinder.Listed> setCalls() {
    return setCalls;
  }
}
