package dev.gannet.core.control;

import dev.gannet.core.plan.PlanNode;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What a task saves, and what it reads that other tasks saved.
 *
 * @param prefix starts the key of each object that the task saves
 * @param shared the shared inputs that several stages read, which are saved like stages
 * @param restored by node id, the receives and shared inputs that come from checkpoints, with a
 *     part for each task that made them
 */
public record Checkpoints(
    Saving saving,
    String prefix,
    Set<Integer> shared,
    Map<Integer, List<TaskOutput.Part>> restored) {
  public static final Checkpoints NONE = new Checkpoints(Saving.NOTHING, "", Set.of(), Map.of());

  /** Where the rows of a task's stages go. */
  public enum Saving {
    NOTHING,
    BESIDE_STREAMS,
    INSTEAD_OF_STREAMS
  }

  /** Names a shared input's rows among those of fragments, which go by the fragment's id. */
  public static int outputOf(PlanNode.Shared input) {
    return -1 - input.id();
  }
}
