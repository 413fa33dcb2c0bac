package dev.gannet.bus;

import java.util.concurrent.CompletableFuture;

/** The producer's end of a stream. */
public interface Outbox {
  /**
   * Queues a frame, which nobody may change afterwards. It is always taken: a producer overdraws
   * its credit by the frames of at most one batch for each of its threads.
   */
  void send(byte[] frame);

  /** Completes when the stream has credit or is abandoned. */
  CompletableFuture<Void> writable();

  /** Ends the stream after the frames sent so far. */
  void finish();

  /** Completes when the consumer wants no more. Frames sent after that are dropped. */
  CompletableFuture<Void> abandoned();
}
