package dev.gannet.coordinator.binder;

import dev.gannet.coordinator.syntax.Expression;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The names that an expression can see.
 *
 * @param outer the scope of the query around this one
 * @param ranges the FROM items of this level that are in reach
 * @param commonTables the WITH queries of this level
 */
record Scope(
    Pass pass,
    Namespace namespace,
    @Nullable Scope outer,
    QueryLevel level,
    Clause clause,
    List<Range> ranges,
    Map<String, CommonTable> commonTables) {

  /** The scope around a statement, view or default: it sees the catalog alone. */
  static Scope root(Pass pass, Namespace namespace) {
    return new Scope(pass, namespace, null, new QueryLevel(), Clause.FROM, List.of(), Map.of());
  }

  /** The scope of a query within this one. */
  Scope nested() {
    return new Scope(pass, namespace, this, new QueryLevel(), Clause.FROM, List.of(), Map.of());
  }

  Scope in(Clause other) {
    return new Scope(pass, namespace, outer, level, other, ranges, commonTables);
  }

  Scope seeing(List<Range> others) {
    return new Scope(pass, namespace, outer, level, clause, others, commonTables);
  }

  Scope with(Map<String, CommonTable> tables) {
    return new Scope(pass, namespace, outer, level, clause, ranges, tables);
  }

  /** This scope, then those around it. */
  List<Scope> chain() {
    List<Scope> chain = new ArrayList<>();
    for (Scope scope = this; scope != null; scope = scope.outer()) {
      chain.add(scope);
    }
    return chain;
  }

  Optional<Trace> trace() {
    return Optional.ofNullable(namespace.pins().trace());
  }

  References references() {
    return pass.references();
  }

  Coercion coercion() {
    return new Coercion(this);
  }

  /** Binds an expression here. */
  Operand bind(Expression expression) {
    return new ExpressionBinder(this).bind(expression);
  }
}
