package dev.gannet.bus;

import dev.gannet.core.control.Attempt;
import dev.gannet.core.control.NodeId;
import dev.gannet.core.error.SqlError;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/**
 * Carries frames in order, per stream. Each stream has its own credits, so a stalled consumer holds
 * up only its own producer. Any thread may make a call, only {@link #register} blocks, and either
 * end may open first.
 */
public interface ForwardBus {
  /** A producer waits once its consumer has so many bytes yet to take. */
  int DEFAULT_CREDIT_BYTES = 2 << 20;

  /** Keeps an attempt's streams in this process. Closing the last hold frees them. */
  interface Hold extends AutoCloseable {
    /**
     * Completes when all that this process sent has reached the processes of its consumers. It does
     * not wait for them to read it. Every stream must have been finished.
     */
    CompletableFuture<Void> delivered();

    @Override
    void close();
  }

  /** Makes a node of this process reachable. It must be before the node serves. */
  void register(NodeId node);

  void unregister(NodeId node);

  /**
   * Comes before a node opens the streams of an attempt.
   *
   * @param onLoss is told, with {@code 08000}, if frames may have been lost. It must not block
   */
  Hold hold(Attempt attempt, Consumer<SqlError> onLoss);

  Outbox outbox(StreamId stream);

  Inbox inbox(StreamId stream);
}
