package dev.gannet.bus;

import dev.gannet.core.control.Attempt;

/**
 * Carries frames in order, per stream. Each stream has its own credits, so a stalled consumer holds
 * up only its own producer. No call blocks, any thread may make one, and either end may open first.
 */
public interface ForwardBus {
  Outbox outbox(StreamId stream);

  Inbox inbox(StreamId stream);

  /**
   * Frees what an attempt left behind. Its coordinator calls this once all its tasks have ended.
   */
  void release(Attempt attempt);
}
