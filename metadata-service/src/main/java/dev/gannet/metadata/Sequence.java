package dev.gannet.metadata;

import dev.gannet.core.type.SqlType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A sequence's definition. Its value is a counter outside transactions; RESTART names a new one,
 * and so can be rolled back.
 *
 * @param first what the counter gives first
 * @param ownedBy the column that it is dropped with
 * @param identity whether it is that column's identity
 */
public record Sequence(
    int oid,
    int schema,
    String name,
    int owner,
    Sequence.Steps steps,
    long counter,
    long first,
    @Nullable Address ownedBy,
    boolean identity)
    implements CatalogObject {
  /** The options of CREATE SEQUENCE. */
  public record Steps(
      SqlType type, long start, long increment, long min, long max, long cache, boolean cycle) {}

  @Override
  public int parent() {
    return schema;
  }

  @Override
  public ObjectKind kind() {
    return ObjectKind.SEQUENCE;
  }

  @Override
  public List<Dependency> dependencies() {
    Dependency.Kind kind = identity ? Dependency.Kind.INTERNAL : Dependency.Kind.OWNED;
    return ownedBy == null ? List.of() : List.of(new Dependency(address(), ownedBy, kind));
  }
}
