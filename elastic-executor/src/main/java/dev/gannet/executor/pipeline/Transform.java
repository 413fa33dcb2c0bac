package dev.gannet.executor.pipeline;

import dev.gannet.core.vector.Batch;
import dev.gannet.core.vector.Scratch;
import org.jspecify.annotations.Nullable;

/** Turns each input batch into any number of output batches, for one driver. */
public interface Transform {
  /** Takes a batch. It, and what is borrowed here, lasts until {@link #next} gives null. */
  void push(Batch input, Scratch scratch);

  /**
   * The next output, which may be empty and lasts until the next call; null when input is needed.
   */
  @Nullable Batch next(Scratch scratch);

  /** Whether no further input could add to the output. */
  default boolean isSatisfied() {
    return false;
  }
}
