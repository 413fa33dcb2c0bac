package dev.gannet.metadata.transaction;

import static java.util.Objects.requireNonNull;

import com.apple.foundationdb.tuple.Tuple;
import com.google.common.collect.Iterables;
import dev.gannet.core.type.Bytes;
import dev.gannet.metadata.Catalog;
import dev.gannet.metadata.CatalogObject;
import dev.gannet.metadata.NameSpace;
import dev.gannet.metadata.Version;
import dev.gannet.metadata.layout.CatalogChange;
import dev.gannet.metadata.layout.KeySpace;
import dev.gannet.metadata.layout.Timeline;
import dev.gannet.metadata.snapshot.CatalogSnapshot;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A committed catalog with one transaction's definitions on top. It enforces no rule. */
public final class CatalogOverlay implements Catalog {
  /** The value that ends a timeline. */
  private static final Tuple GONE = new Tuple();

  private final CatalogSnapshot base;
  private final Map<Integer, Optional<CatalogObject>> changed = new LinkedHashMap<>();

  /** These two may hold OIDs that no longer belong there, so what they give is checked. */
  private final Map<Integer, Map<Tuple, Integer>> addedNames = new HashMap<>();

  private final Map<Integer, Set<Integer>> addedDependents = new HashMap<>();

  private @Nullable CatalogOverlay frozen;

  CatalogOverlay(CatalogSnapshot base) {
    this.base = base;
  }

  /** A committed catalog by itself. */
  public static Catalog of(CatalogSnapshot base) {
    return new CatalogOverlay(base);
  }

  CatalogSnapshot base() {
    return base;
  }

  Version baseVersion() {
    return base.version();
  }

  /** A copy that never changes. */
  Catalog frozen() {
    if (frozen == null) {
      CatalogOverlay copy = new CatalogOverlay(base);
      copy.changed.putAll(changed);
      addedNames.forEach((parent, names) -> copy.addedNames.put(parent, new HashMap<>(names)));
      addedDependents.forEach(
          (oid, others) -> copy.addedDependents.put(oid, new HashSet<>(others)));
      frozen = copy;
    }
    return frozen;
  }

  boolean hasChanges() {
    return !changed.isEmpty();
  }

  void put(CatalogObject object) {
    object(object.oid()).ifPresent(this::remove);
    withParts(object).forEach(this::putOne);
  }

  private void putOne(CatalogObject object) {
    frozen = null;
    changed.put(object.oid(), Optional.of(object));
    addedNames
        .computeIfAbsent(object.parent(), _ -> new HashMap<>())
        .put(nameOf(object), object.oid());
    for (int dependency : dependencies(object)) {
      addedDependents.computeIfAbsent(dependency, _ -> new HashSet<>()).add(object.oid());
    }
  }

  void remove(CatalogObject object) {
    frozen = null;
    withParts(object).forEach(member -> changed.put(member.oid(), Optional.empty()));
  }

  public static List<CatalogObject> withParts(CatalogObject object) {
    return Stream.<CatalogObject>concat(Stream.of(object), object.parts().stream()).toList();
  }

  private static Tuple nameOf(CatalogObject object) {
    return name(object.kind().nameSpace(), object.key());
  }

  /** A name as it is in a key. */
  public static Tuple name(NameSpace space, String key) {
    return Tuple.from(space.name(), key);
  }

  private static Set<Integer> dependencies(CatalogObject object) {
    return object.dependencies().stream().map(need -> need.on().oid()).collect(Collectors.toSet());
  }

  @Override
  public Optional<CatalogObject> object(int oid) {
    Optional<CatalogObject> definition =
        changed.containsKey(oid) ? changed.get(oid) : base.definition(oid);
    return definition.filter(
        object -> object.parent() == CatalogObject.CLUSTER || object(object.parent()).isPresent());
  }

  @Override
  public Optional<CatalogObject> child(int parent, NameSpace space, String key) {
    Tuple name = name(space, key);
    return Optional.ofNullable(addedNames.getOrDefault(parent, Map.of()).get(name))
        .or(() -> base.named(parent, name))
        .flatMap(this::object)
        .filter(object -> object.parent() == parent && nameOf(object).equals(name));
  }

  @Override
  public List<CatalogObject> children(int parent) {
    return existing(base.children(parent), addedNames.getOrDefault(parent, Map.of()).values())
        .filter(object -> object.parent() == parent)
        .sorted(Comparator.comparing(object -> Bytes.of(object.name())))
        .toList();
  }

  @Override
  public List<CatalogObject> dependents(int oid) {
    return existing(base.dependents(oid), addedDependents.getOrDefault(oid, Set.of()))
        .filter(object -> dependencies(object).contains(oid))
        .sorted(Comparator.comparingInt(CatalogObject::oid))
        .toList();
  }

  private Stream<CatalogObject> existing(Collection<Integer> committed, Collection<Integer> own) {
    return Stream.concat(committed.stream(), own.stream())
        .distinct()
        .flatMap(oid -> object(oid).stream());
  }

  /** The values that turn the committed catalog into this one. */
  Map<Timeline, Tuple> difference(Function<CatalogObject, Tuple> payloadOf) {
    Map<Timeline, Tuple> values = new LinkedHashMap<>();
    List<Integer> differing =
        changed.keySet().stream().filter(oid -> !isUnchangedPart(oid)).toList();
    List<CatalogObject> before =
        differing.stream().flatMap(oid -> base.definition(oid).stream()).toList();
    List<CatalogObject> after =
        differing.stream().flatMap(oid -> requireNonNull(changed.get(oid)).stream()).toList();
    // All that is old goes first, because another object may take over a name.
    before.forEach(old -> records(old, GONE).keySet().forEach(key -> values.put(key, GONE)));
    after.forEach(object -> values.putAll(records(object, payloadOf.apply(object))));
    if (!values.isEmpty()) {
      Set<Integer> touched = new HashSet<>(differing);
      for (CatalogObject object : Iterables.concat(before, after)) {
        touched.add(object.parent());
        touched.addAll(dependencies(object));
      }
      values.put(
          KeySpace.CATALOG_CHANGE.timeline(), new CatalogChange(base.version(), touched).encode());
    }
    return values;
  }

  /** Replacing a table puts all its parts again, though few of them differ. */
  private boolean isUnchangedPart(int oid) {
    return requireNonNull(changed.get(oid))
        .filter(
            now ->
                now instanceof CatalogObject.Part && base.definition(oid).equals(Optional.of(now)))
        .isPresent();
  }

  private static Map<Timeline, Tuple> records(CatalogObject object, Tuple payload) {
    Map<Timeline, Tuple> records = new HashMap<>();
    records.put(KeySpace.OBJECT.timeline(object.oid()), payload);
    records.put(KeySpace.NAME.timeline(object.parent(), nameOf(object)), Tuple.from(object.oid()));
    for (int dependency : dependencies(object)) {
      records.put(KeySpace.DEPENDENT.timeline(dependency, object.oid()), Tuple.from(true));
    }
    return records;
  }
}
