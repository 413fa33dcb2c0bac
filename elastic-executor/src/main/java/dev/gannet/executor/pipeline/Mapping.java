package dev.gannet.executor.pipeline;

import dev.gannet.core.vector.Batch;
import dev.gannet.core.vector.Scratch;
import org.jspecify.annotations.Nullable;

/** A transform that gives one batch for each. */
public abstract class Mapping implements Transform {
  private @Nullable Batch input;

  /** The transform that changes nothing, for a node whose rows are only to be counted. */
  public static Transform identity() {
    return new Mapping() {
      @Override
      protected Batch apply(Batch input, Scratch scratch) {
        return input;
      }
    };
  }

  protected abstract Batch apply(Batch input, Scratch scratch);

  @Override
  public final void push(Batch input, Scratch scratch) {
    this.input = input;
  }

  @Override
  public final @Nullable Batch next(Scratch scratch) {
    Batch pending = input;
    input = null;
    return pending == null ? null : apply(pending, scratch);
  }
}
