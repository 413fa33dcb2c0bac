package dev.gannet.coordinator.dispatch;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * What a query did about lost nodes.
 *
 * @param checkpoints why it has them, if it does
 * @param losses what each loss was noticed by
 */
public record Recovery(Optional<String> checkpoints, List<String> losses) {
  private static final int LOSSES_SHOWN = 10;

  /** The first, and one after each loss. With checkpoints a later one redoes only some tasks. */
  public int attempts() {
    return losses.size() + 1;
  }

  /** For EXPLAIN ANALYZE. There are none for a query that only streamed. */
  public List<String> lines() {
    List<String> lines = new ArrayList<>();
    checkpoints.ifPresent(reason -> lines.add("Checkpoints: on (" + reason + ")"));
    if (!losses.isEmpty()) {
      lines.add("Attempts: " + attempts());
      losses.stream().limit(LOSSES_SHOWN).forEach(loss -> lines.add("  Lost: " + loss));
    }
    return lines;
  }
}
