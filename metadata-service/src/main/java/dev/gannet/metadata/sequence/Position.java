package dev.gannet.metadata.sequence;

import dev.gannet.metadata.Sequence;
import org.jspecify.annotations.Nullable;

/**
 * How far a sequence has come.
 *
 * @param called whether {@code last} has been given out; if not, it is given next
 */
public record Position(long last, boolean called) {
  /** The position after one more value, or null if there is none. */
  @Nullable Position next(Sequence.Steps steps) {
    if (!called) {
      return new Position(last, true);
    }
    long increment = steps.increment();
    long next = last + increment;
    boolean past =
        increment > 0 ? next < last || next > steps.max() : next > last || next < steps.min();
    if (!past) {
      return new Position(next, true);
    }
    return steps.cycle() ? new Position(increment > 0 ? steps.min() : steps.max(), true) : null;
  }
}
