package dev.gannet.bus;

import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The consumer's end of a stream. */
public interface Inbox {
  /** The next frame, if one has arrived. Taking it returns its credit. */
  byte @Nullable [] poll();

  /** Whether the producer has finished and every frame has been taken. */
  boolean isDrained();

  /** Completes when there is a frame, or the stream is drained. */
  CompletableFuture<Void> readable();

  /** Drops the queued frames and tells the producer to stop. */
  void abandon();
}
