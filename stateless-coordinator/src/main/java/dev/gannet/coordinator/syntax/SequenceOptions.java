package dev.gannet.coordinator.syntax;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The options of a sequence or an identity column. What is null or absent was not given.
 *
 * @param numbers a number as it was written; empty for NO MINVALUE, NO MAXVALUE and a bare RESTART
 * @param ownedBy a column with its table, or the one word {@code none}
 * @param name an identity's SEQUENCE NAME
 */
public record SequenceOptions(
    Map<SequenceOptions.Quantity, String> numbers,
    @Nullable TypeName type,
    @Nullable Boolean cycle,
    @Nullable QualifiedName ownedBy,
    @Nullable QualifiedName name) {
  public static final SequenceOptions NONE = new SequenceOptions(Map.of(), null, null, null, null);

  /** The SQL keyword. */
  public enum Quantity {
    INCREMENT,
    MINVALUE,
    MAXVALUE,
    START,
    RESTART,
    CACHE
  }
}
