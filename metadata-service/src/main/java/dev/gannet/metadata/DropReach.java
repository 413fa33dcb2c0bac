package dev.gannet.metadata;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds all that goes when some objects or columns are dropped with CASCADE. */
public final class DropReach {
  private final Catalog catalog;
  private final Map<Integer, List<Address>> reached = new HashMap<>();
  private final List<Dependency> found = new ArrayList<>();
  private final List<Dependency> met = new ArrayList<>();
  private final List<Address> targets;

  /** Depth first, without recursion: views may be stacked to any height, or in a cycle. */
  public DropReach(Catalog catalog, List<Address> targets) {
    this.catalog = catalog;
    this.targets = targets;
    ArrayDeque<Dependency> pending = new ArrayDeque<>();
    targets.forEach(this::reach);
    targets.forEach(target -> dependents(target).reversed().forEach(pending::push));
    while (!pending.isEmpty()) {
      Dependency next = pending.pop();
      met.add(next);
      if (!isReached(next.dependent())) {
        reach(next.dependent());
        found.add(next);
        dependents(next.dependent()).reversed().forEach(pending::push);
      }
    }
  }

  /** The targets and what they take along. */
  public List<Address> all() {
    return Stream.concat(targets.stream(), found.stream().map(Dependency::dependent)).toList();
  }

  /** What only CASCADE may drop, each with the first reason that was found. */
  public List<Dependency> needingCascade() {
    Set<Address> owned =
        met.stream()
            .filter(dependency -> dependency.kind() != Dependency.Kind.NORMAL)
            .map(Dependency::dependent)
            .collect(Collectors.toSet());
    return found.stream()
        .filter(dependency -> !owned.contains(dependency.dependent()))
        .filter(dependency -> !isWithinAnother(dependency.dependent()))
        .toList();
  }

  public boolean isReached(Address address) {
    return reachedIn(address.oid()).anyMatch(other -> other.contains(address));
  }

  private boolean isWithinAnother(Address address) {
    return reachedIn(address.oid())
        .anyMatch(other -> other.contains(address) && !other.equals(address));
  }

  private Stream<Address> reachedIn(int oid) {
    return reached.getOrDefault(oid, List.of()).stream();
  }

  private void reach(Address address) {
    reached.computeIfAbsent(address.oid(), _ -> new ArrayList<>()).add(address);
  }

  private List<Dependency> dependents(Address address) {
    CatalogObject object = catalog.object(address.oid()).orElseThrow();
    List<Dependency> dependents = new ArrayList<>();
    // Nothing outside a database can depend on its contents, which vanish with it.
    if (address.isWhole() && !(object instanceof Database)) {
      object.parts().forEach(part -> dependents.add(Dependency.owned(part.oid(), address)));
      for (CatalogObject child : catalog.children(object.oid())) {
        if (object instanceof Schema
            && !(child instanceof Comment || child instanceof CatalogObject.Part)) {
          dependents.add(Dependency.normal(child.oid(), address));
        } else if (!(child instanceof CatalogObject.Part)) {
          dependents.add(Dependency.owned(child.oid(), address));
        }
      }
    }
    for (CatalogObject dependent : catalog.dependents(object.oid())) {
      for (Dependency dependency : dependent.dependencies()) {
        if (address.contains(dependency.on())) {
          dependents.add(
              new Dependency(
                  droppable(dependent, dependency.dependent()), address, dependency.kind()));
        }
      }
    }
    dependents.sort(Comparator.comparingInt(dependency -> dependency.dependent().oid()));
    return dependents;
  }

  private static Address droppable(CatalogObject object, Address piece) {
    return piece.isWhole() || object.without(piece).isPresent() ? piece : object.address();
  }
}
