package dev.gannet.coordinator.binder;

import dev.gannet.coordinator.bound.Relation;
import dev.gannet.coordinator.bound.Variable;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A log of what expressions read from the query levels that are still being bound. The part between
 * two marks tells what one expression reads, at any depth, without a walk of its subqueries.
 */
final class References {
  enum Kind {
    COLUMN,
    AGGREGATE,
    SERIES,
    WINDOW,
    WORK_TABLE,
    /** A volatile operand, which is computed before the select list that uses it repeatedly. */
    OPERAND
  }

  /** One use of a variable, which is named {@code label} in messages. */
  record Reference(Kind kind, Variable variable, QueryLevel level, String label, int position) {}

  private final List<Reference> log = new ArrayList<>();

  // The bound tree has no positions. So each use of a column is its own, equal, Variable object,
  // by whose identity a grouping error finds where it was written.
  private final IdentityHashMap<Variable, Reference> uses = new IdentityHashMap<>();
  private final IdentityHashMap<Relation, List<Reference>> correlations = new IdentityHashMap<>();

  int mark() {
    return log.size();
  }

  List<Reference> since(int mark) {
    return List.copyOf(log.subList(mark, log.size()));
  }

  /** The first reference since a mark that is of a kind and to a level. */
  Optional<Reference> first(int mark, Kind kind, QueryLevel level) {
    return first(log.subList(mark, log.size()), kind, level);
  }

  static Optional<Reference> first(List<Reference> references, Kind kind, QueryLevel level) {
    return references.stream().filter(r -> r.kind() == kind && r.level() == level).findFirst();
  }

  /** Logs a use, and gives the object that stands for it. */
  Variable use(Kind kind, Variable variable, QueryLevel level, String label, int position) {
    Variable use = new Variable(variable.id(), variable.name(), variable.type());
    Reference reference = new Reference(kind, use, level, label, position);
    log.add(reference);
    uses.put(use, reference);
    return use;
  }

  @Nullable Reference of(Variable use) {
    return uses.get(use);
  }

  /** Forgets the references since a mark to one level. */
  void close(int mark, QueryLevel level) {
    log.subList(mark, log.size()).removeIf(reference -> reference.level() == level);
  }

  /** Notes that a subquery reads what has been logged since a mark. */
  void correlate(Relation subquery, int mark) {
    correlations.put(subquery, since(mark));
  }

  List<Reference> correlations(Relation subquery) {
    return correlations.getOrDefault(subquery, List.of());
  }
}
