package dev.gannet.coordinator.rest;

import io.javalin.http.Context;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.eclipse.jetty.ee10.servlet.ServletContextRequest;
import org.eclipse.jetty.io.EndPoint;
import org.eclipse.jetty.util.BufferUtil;

/**
 * Notices that a client has closed its connection while its request is being worked on. The web
 * server does not read meanwhile, so it would learn of it only at the first write.
 */
final class DepartureWatch implements AutoCloseable {
  private static final long INTERVAL_MILLIS = 500;

  private final EndPoint connection;
  private final Runnable onDeparture;
  private boolean closed;

  /** The request's body must have been read. */
  DepartureWatch(Context context, Runnable onDeparture) {
    connection =
        ServletContextRequest.getServletContextRequest(context.req())
            .getConnectionMetaData()
            .getConnection()
            .getEndPoint();
    this.onDeparture = onDeparture;
    checkLater();
  }

  private void checkLater() {
    CompletableFuture.delayedExecutor(INTERVAL_MILLIS, TimeUnit.MILLISECONDS).execute(this::check);
  }

  private synchronized void check() {
    if (closed) {
      return;
    } else if (isQuiet()) {
      checkLater();
    } else {
      connection.close();
      onDeparture.run();
    }
  }

  /**
   * A request that was pipelined behind a POST ends the connection too, since a byte of it is gone.
   */
  private boolean isQuiet() {
    try {
      return connection.fill(BufferUtil.allocate(1)) == 0;
    } catch (IOException broken) {
      return false;
    }
  }

  @Override
  public synchronized void close() {
    closed = true;
  }
}
