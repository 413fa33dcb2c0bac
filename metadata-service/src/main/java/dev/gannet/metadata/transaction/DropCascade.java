package dev.gannet.metadata.transaction;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.metadata.Address;
import dev.gannet.metadata.CatalogObject;
import dev.gannet.metadata.Dependency;
import dev.gannet.metadata.Descriptions;
import dev.gannet.metadata.DropReach;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Drops objects and what depends on them, or refuses. */
final class DropCascade {
  private static final int MAX_REPORTED = 100;

  private final Edit.Drop drop;
  private final CatalogOverlay catalog;
  private final Descriptions names;

  DropCascade(Edit.Drop drop, CatalogOverlay catalog) {
    this.drop = drop;
    this.catalog = catalog;
    names = new Descriptions(catalog, drop.searchPath());
  }

  /** Gives the notice of what else was dropped. */
  Optional<SqlError> apply() {
    List<Address> targets = new ArrayList<>();
    for (CatalogObject object : drop.objects()) {
      Address target = Address.ofColumn(object.oid(), drop.column());
      if (CatalogRules.exists(target, catalog)) {
        targets.add(target);
      } else if (!drop.ifExists()) {
        throw SqlError.of(
            object.kind().nameSpace().undefinedState(),
            "%s \"%s\" does not exist",
            object.kind(),
            object.name());
      }
    }
    DropReach reach = new DropReach(catalog, targets);
    targets.forEach(target -> checkDroppable(target, reach));
    List<Dependency> others = reach.needingCascade();
    if (!others.isEmpty() && !drop.cascade()) {
      throw refusal(targets, others);
    }
    Optional<SqlError> notice = others.isEmpty() ? Optional.empty() : Optional.of(notice(others));
    remove(reach);
    return notice;
  }

  private void checkDroppable(Address target, DropReach reach) {
    for (Dependency need : catalog.object(target.oid()).orElseThrow().dependencies()) {
      if (need.kind() == Dependency.Kind.INTERNAL && !reach.isReached(need.on())) {
        String holder = names.of(need.on());
        throw SqlError.of(
                SqlState.DEPENDENT_OBJECTS_STILL_EXIST,
                "cannot drop %s because %s requires it",
                names.of(target),
                holder)
            .hint("You can drop %s instead.", holder);
      }
    }
  }

  /** All is looked up before anything changes, since an object vanishes with its parent. */
  private void remove(DropReach reach) {
    List<CatalogObject> gone = new ArrayList<>();
    Map<Integer, CatalogObject> reduced = new LinkedHashMap<>();
    for (Address address : reach.all()) {
      CatalogObject object = catalog.object(address.oid()).orElseThrow();
      int whole = object instanceof CatalogObject.Part part ? part.whole() : object.oid();
      if (address.equals(Address.of(whole))) {
        gone.add(object);
      } else if (!reach.isReached(Address.of(whole))) {
        CatalogObject before =
            reduced.computeIfAbsent(whole, _ -> catalog.object(whole).orElseThrow());
        reduced.put(whole, before.without(address).orElseThrow());
      }
    }
    reduced.values().forEach(catalog::put);
    gone.forEach(catalog::remove);
  }

  private SqlError refusal(List<Address> targets, List<Dependency> others) {
    String message =
        targets.size() == 1
            ? names.of(targets.getFirst()) + " because other objects depend on it"
            : "desired object(s) because other objects depend on them";
    return SqlError.of(SqlState.DEPENDENT_OBJECTS_STILL_EXIST, "cannot drop %s", message)
        .detail(
            "%s",
            lines(
                others,
                other -> names.of(other.dependent()) + " depends on " + names.of(other.on())))
        .hint("Use DROP ... CASCADE to drop the dependent objects too.");
  }

  private SqlError notice(List<Dependency> others) {
    String lines = lines(others, other -> "drop cascades to " + names.of(other.dependent()));
    return others.size() == 1
        ? SqlError.of(SqlState.SUCCESSFUL_COMPLETION, "%s", lines)
        : SqlError.of(
                SqlState.SUCCESSFUL_COMPLETION, "drop cascades to %d other objects", others.size())
            .detail("%s", lines);
  }

  private static String lines(List<Dependency> others, Function<Dependency, String> line) {
    String shown = others.stream().limit(MAX_REPORTED).map(line).collect(Collectors.joining("\n"));
    int more = others.size() - MAX_REPORTED;
    return more > 0 ? shown + "\nand " + more + " other object" + (more > 1 ? "s" : "") : shown;
  }
}
