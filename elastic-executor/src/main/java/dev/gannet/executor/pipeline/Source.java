package dev.gannet.executor.pipeline;

import dev.gannet.core.vector.Batch;
import dev.gannet.core.vector.Scratch;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Gives one driver its batches. */
public interface Source {
  /**
   * The next batch, which may be empty and lasts until the next call; null if there is none now.
   */
  @Nullable Batch next(Scratch scratch);

  /** After {@link #next} gave null: when to try again, or null at the end. */
  default @Nullable CompletableFuture<?> more() {
    return null;
  }

  /** Called when the driver stops, perhaps early. */
  default void close() {}

  /** What the drivers of a pipeline share. It is first used once the pipeline may start. */
  interface Factory {
    /** How many drivers are of use. One keeps the rows in order. */
    default int parallelism() {
      return 1;
    }

    Source createSource();

    /** Called when the pipeline has ended, perhaps early. */
    default void close() {}
  }
}
