package dev.gannet.coordinator.binder;

import dev.gannet.coordinator.bound.Relation;
import dev.gannet.coordinator.bound.Scalar;
import dev.gannet.coordinator.bound.Variable;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Tells whether two expressions of one query level are the same, as GROUP BY and DISTINCT must
 * know. Two subqueries never share variables, so they are compared as they were spelled.
 */
final class Equivalence {
  private final IdentityHashMap<Relation, List<String>> spellings = new IdentityHashMap<>();

  void spell(Relation subquery, List<String> spelling) {
    spellings.put(subquery, spelling);
  }

  boolean same(Scalar left, Scalar right) {
    return same(left, right, Map.of());
  }

  boolean same(List<Scalar> left, List<Scalar> right) {
    return same(left, right, Map.of());
  }

  /** Takes the variable of the right that stands for each of the left's subquery columns. */
  private boolean same(Scalar left, Scalar right, Map<Variable, Variable> twins) {
    return switch (left) {
      case Scalar.Constant _, Scalar.Parameter _ -> left.equals(right);
      case Variable variable -> twins.getOrDefault(variable, variable).equals(right);
      case Scalar.Apply apply ->
          right instanceof Scalar.Apply other
              && apply.operator().equals(other.operator())
              && apply.type().equals(other.type())
              && same(apply.arguments(), other.arguments(), twins);
      case Scalar.Inlined call ->
          right instanceof Scalar.Inlined other
              && call.function() == other.function()
              && same(call.arguments(), other.arguments(), twins);
      case Scalar.Subquery query ->
          right instanceof Scalar.Subquery other && spelledAlike(query.query(), other.query());
      case Scalar.Exists query ->
          right instanceof Scalar.Exists other && spelledAlike(query.query(), other.query());
      case Scalar.Any any ->
          right instanceof Scalar.Any other
              && spelledAlike(any.query(), other.query())
              && same(any.test(), other.test(), twins(any.query(), other.query()));
    };
  }

  private boolean same(List<Scalar> left, List<Scalar> right, Map<Variable, Variable> twins) {
    boolean same = left.size() == right.size();
    for (int i = 0; same && i < left.size(); i++) {
      same = same(left.get(i), right.get(i), twins);
    }
    return same;
  }

  private boolean spelledAlike(Relation left, Relation right) {
    List<String> spelling = spellings.get(left);
    return spelling == null ? left.equals(right) : spelling.equals(spellings.get(right));
  }

  private static Map<Variable, Variable> twins(Relation left, Relation right) {
    List<Variable> lefts = left.outputs();
    List<Variable> rights = right.outputs();
    return IntStream.range(0, lefts.size())
        .boxed()
        .collect(Collectors.toMap(lefts::get, rights::get));
  }
}
