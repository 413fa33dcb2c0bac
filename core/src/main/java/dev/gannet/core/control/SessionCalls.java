package dev.gannet.core.control;

import java.util.concurrent.CompletableFuture;

/** What an executor asks of the session whose query it runs. No call blocks. */
public interface SessionCalls {
  /**
   * Computes a function that needs the catalog or the session's state, for a batch of rows.
   *
   * @param session its process id
   * @param arguments an encoded batch
   * @return an encoded batch of one column
   */
  CompletableFuture<byte[]> call(int session, String function, byte[] arguments);
}
