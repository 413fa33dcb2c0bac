package dev.gannet.coordinator.binder;

import dev.gannet.coordinator.bound.Relation;
import dev.gannet.coordinator.bound.Scalar;
import dev.gannet.coordinator.bound.Variable;
import dev.gannet.core.type.SqlType;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;

/**
 * What a FROM item is as one value. On the side of an outer join that may be missing, that must be
 * told from a row of NULLs, so a pass that meets such a value asks for another, in which each such
 * side gains a column that is NULL only where it is missing.
 */
final class WholeRows {
  private final IdentityHashMap<List<Range.Field>, Optional<Variable>> markers =
      new IdentityHashMap<>();
  private final IdentityHashMap<List<Range.Field>, Range.Field> soleValues =
      new IdentityHashMap<>();
  private boolean marks;
  private boolean lacksMarker;

  /** Makes this pass give outer joins their markers. */
  void mark() {
    marks = true;
  }

  boolean lacksMarker() {
    return lacksMarker;
  }

  /** The rows of a side of a join that may be missing. */
  Relation optional(FromBinder.Sources side, Pass pass) {
    Optional<Variable> marker =
        marks ? Optional.of(pass.variable("present", SqlType.BOOL)) : Optional.empty();
    side.ranges().forEach(range -> markers.putIfAbsent(range.fields(), marker));
    return marker
        .map(present -> Relations.extend(side.relation(), present, Scalar.TRUE))
        .orElse(side.relation());
  }

  /** The column that is NULL where an item is missing, if it can be. */
  Optional<Variable> marker(Range range) {
    Optional<Variable> marker = markers.getOrDefault(range.fields(), Optional.empty());
    lacksMarker |= marker.isEmpty() && markers.containsKey(range.fields());
    return marker;
  }

  /** Notes an item that is a function. If it has one column, that is its value. */
  void function(Range range) {
    if (range.fields().size() == 1) {
      soleValues.put(range.fields(), range.fields().getFirst());
    }
  }

  boolean isSoleValue(Range range) {
    return soleValues.containsKey(range.fields());
  }
}
