package dev.gannet.executor.pipeline;

import dev.gannet.core.vector.Batch;
import dev.gannet.core.vector.Scratch;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Takes the batches of one driver at a time. */
public interface Sink {
  CompletableFuture<?> READY = CompletableFuture.completedFuture(true);

  /** Takes a borrowed batch that has rows, and says when it can take another. */
  CompletableFuture<?> accept(Batch batch, Scratch scratch);

  /** Whether no further input is wanted. */
  default boolean isSatisfied() {
    return false;
  }

  /** Runs after all input, beside its siblings, and says when its work is done. */
  default CompletableFuture<?> finish(Scratch scratch) {
    return READY;
  }

  /** Runs in place of, or after, {@link #finish} when the task has failed. */
  default void abort() {}

  /** What the sinks of one operator share. */
  interface Factory<S extends Sink> {
    S createSink();

    /** Runs once, after every sink has finished. There may be none. */
    void complete(List<S> sinks, Scratch scratch);
  }
}
