package dev.gannet.metadata.layout;

import com.apple.foundationdb.tuple.Tuple;
import dev.gannet.metadata.Version;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/**
 * What one commit did to the catalog, as far as caches need to know.
 *
 * @param previous the catalog version that it followed, which shows a reader that none is missing
 * @param touched the OIDs whose definition, children or dependents it changed
 */
public record CatalogChange(Version previous, Set<Integer> touched) {
  /** A larger change is stored as an empty tuple, and empties the caches. */
  private static final int MAX_TOUCHED = 2_000;

  public Tuple encode() {
    return touched.size() > MAX_TOUCHED
        ? new Tuple()
        : Tuple.from(Tuples.of(previous), Tuple.fromItems(new TreeSet<>(touched)));
  }

  public static Optional<CatalogChange> decode(Tuple value) {
    return value.isEmpty()
        ? Optional.empty()
        : Optional.of(
            new CatalogChange(
                Tuples.version(value.getNestedTuple(0)),
                Tuples.numbers(value.getNestedTuple(1))
                    .map(Math::toIntExact)
                    .collect(Collectors.toSet())));
  }
}
