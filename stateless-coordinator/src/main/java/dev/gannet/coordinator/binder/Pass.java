package dev.gannet.coordinator.binder;

import dev.gannet.coordinator.bound.Variable;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.type.SqlType;
import dev.gannet.metadata.UserFunction;
import dev.gannet.metadata.View;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Supplier;

/** The state of one pass over a statement. An error ends the pass, so nothing is ever undone. */
final class Pass {
  /** How deep operators, joins, queries and views may nest, all counted together. */
  static final int MAX_DEPTH = 2000;

  /**
   * How many nodes may be bound beyond those that were written. Views, inlined WITH queries and the
   * operands that BETWEEN and CASE repeat can multiply a short text exponentially.
   */
  static final int MAX_EXPANSION = 1_000_000;

  private final Placeholders parameters;
  private final Sharing sharing;
  private final WholeRows wholeRows = new WholeRows();
  private final TimeTravel travel;
  private final Writes writes = new Writes();
  private final References references = new References();
  private final Set<Integer> openDefinitions = new HashSet<>();
  private int variables;
  private int depth;
  private int openExpansions;
  private int expandedNodes;
  private int volatileCalls;

  Pass(ParameterTypes parameters, Set<Integer> readOnce) {
    this(parameters, readOnce, TimeTravel.NONE);
  }

  Pass(ParameterTypes parameters, Set<Integer> readOnce, TimeTravel travel) {
    this.travel = travel;
    this.parameters = new Placeholders(parameters);
    this.sharing = new Sharing(readOnce);
  }

  Placeholders parameters() {
    return parameters;
  }

  TimeTravel travel() {
    return travel;
  }

  WholeRows wholeRows() {
    return wholeRows;
  }

  Sharing sharing() {
    return sharing;
  }

  Writes writes() {
    return writes;
  }

  References references() {
    return references;
  }

  Variable variable(String name, SqlType type) {
    count();
    return new Variable(variables++, name, type);
  }

  void callVolatile() {
    volatileCalls++;
  }

  /** It rises while something is bound that gives another value each time it is computed. */
  int volatileCalls() {
    return volatileCalls;
  }

  void enter() {
    if (++depth > MAX_DEPTH) {
      throw SqlError.of(SqlState.STATEMENT_TOO_COMPLEX, "statement is nested too deeply")
          .detail("The limit is %d levels of operators, joins, queries and views.", MAX_DEPTH);
    }
    count();
  }

  void leave() {
    depth--;
  }

  private void count() {
    if (openExpansions > 0 && ++expandedNodes > MAX_EXPANSION) {
      throw SqlError.of(SqlState.STATEMENT_TOO_COMPLEX, "statement is too complex")
          .detail("Its views and repeated parts expand to more than %d nodes.", MAX_EXPANSION);
    }
  }

  /** Binds something that the statement's text does not spell out at this place. */
  <T> T expand(Supplier<T> binding) {
    openExpansions++;
    T bound = binding.get();
    openExpansions--;
    return bound;
  }

  FunctionBody expandFunction(UserFunction function, Supplier<FunctionBody> binding) {
    if (!openDefinitions.add(function.oid())) {
      throw SqlError.unsupported("a SQL function that calls itself");
    }
    FunctionBody body = expand(binding);
    openDefinitions.remove(function.oid());
    return body;
  }

  Output expandView(View view, Supplier<Output> binding) {
    if (!openDefinitions.add(view.oid())) {
      throw SqlError.of(
          SqlState.INVALID_OBJECT_DEFINITION,
          "infinite recursion detected in rules for relation \"%s\"",
          view.name());
    }
    Output output = expand(binding);
    openDefinitions.remove(view.oid());
    return output;
  }
}
