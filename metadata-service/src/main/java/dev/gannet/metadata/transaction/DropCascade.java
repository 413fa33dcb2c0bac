package dev.gannet.metadata.transaction;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.metadata.CatalogObject;
import dev.gannet.metadata.Database;
import dev.gannet.metadata.Schema;
import dev.gannet.metadata.SchemaObject;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Finds what depends on dropped objects, and drops it too or refuses. */
final class DropCascade {
  private static final int MAX_REPORTED = 100;
  private static final Pattern PLAIN_NAME = Pattern.compile("[a-z_][a-z0-9_]*");

  private record Dependency(CatalogObject dependent, CatalogObject on) {}

  private final Edit.Drop drop;
  private final CatalogOverlay catalog;

  DropCascade(Edit.Drop drop, CatalogOverlay catalog) {
    this.drop = drop;
    this.catalog = catalog;
  }

  /** Gives the notice of what else was dropped. */
  Optional<SqlError> apply() {
    List<CatalogObject> targets = new ArrayList<>();
    for (CatalogObject object : drop.objects()) {
      Optional<CatalogObject> current = catalog.object(object.oid());
      if (current.isEmpty() && !drop.ifExists()) {
        throw missing(object);
      }
      current.ifPresent(targets::add);
    }
    List<Dependency> others = dependencies(targets);
    if (!others.isEmpty() && !drop.cascade()) {
      throw refusal(targets, others);
    }
    Optional<SqlError> notice = others.isEmpty() ? Optional.empty() : Optional.of(notice(others));
    targets.forEach(catalog::remove);
    others.forEach(other -> catalog.remove(other.dependent()));
    return notice;
  }

  /** Depth first, without recursion: views may be stacked to any height, or in a cycle. */
  private List<Dependency> dependencies(List<CatalogObject> targets) {
    Set<Integer> seen = new HashSet<>();
    ArrayDeque<Dependency> pending = new ArrayDeque<>();
    for (CatalogObject target : targets) {
      seen.add(target.oid());
      pushDependents(target, pending);
    }
    List<Dependency> found = new ArrayList<>();
    while (!pending.isEmpty()) {
      Dependency next = pending.pop();
      if (seen.add(next.dependent().oid())) {
        found.add(next);
        pushDependents(next.dependent(), pending);
      }
    }
    return found;
  }

  private void pushDependents(CatalogObject object, ArrayDeque<Dependency> pending) {
    List<? extends CatalogObject> dependents =
        switch (object) {
          // Nothing outside a database can depend on its contents, which vanish with it.
          case Database _ -> List.<CatalogObject>of();
          case Schema _ -> catalog.children(object.oid());
          case SchemaObject _ -> catalog.dependents(object.oid());
        };
    dependents.stream()
        .sorted(Comparator.comparingInt(CatalogObject::oid).reversed())
        .forEach(dependent -> pending.push(new Dependency(dependent, object)));
  }

  private static SqlError missing(CatalogObject object) {
    SqlState state =
        switch (object) {
          case Database _ -> SqlState.INVALID_CATALOG_NAME;
          case Schema _ -> SqlState.INVALID_SCHEMA_NAME;
          case SchemaObject _ -> SqlState.UNDEFINED_TABLE;
        };
    return SqlError.of(state, "%s \"%s\" does not exist", object.kind(), object.name());
  }

  private SqlError refusal(List<CatalogObject> targets, List<Dependency> others) {
    String message =
        targets.size() == 1
            ? describe(targets.getFirst()) + " because other objects depend on it"
            : "desired object(s) because other objects depend on them";
    return SqlError.of(SqlState.DEPENDENT_OBJECTS_STILL_EXIST, "cannot drop %s", message)
        .detail(
            "%s",
            lines(
                others,
                other -> describe(other.dependent()) + " depends on " + describe(other.on())))
        .hint("Use DROP ... CASCADE to drop the dependent objects too.");
  }

  private SqlError notice(List<Dependency> others) {
    String lines = lines(others, other -> "drop cascades to " + describe(other.dependent()));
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

  private String describe(CatalogObject object) {
    if (!(object instanceof SchemaObject)) {
      return object.kind() + " " + object.name();
    }
    String schema = catalog.object(object.parent()).orElseThrow().name();
    String qualifier = drop.searchPath().contains(schema) ? "" : quoted(schema) + ".";
    return object.kind() + " " + qualifier + quoted(object.name());
  }

  private static String quoted(String name) {
    return PLAIN_NAME.matcher(name).matches() ? name : '"' + name.replace("\"", "\"\"") + '"';
  }
}
