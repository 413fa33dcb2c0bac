package dev.gannet.deploy.command;

import com.google.common.io.Closer;
import java.io.Closeable;
import java.io.IOException;
import java.util.concurrent.CountDownLatch;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Closes what a command opened, in reverse order, when the command ends or a signal ends it. */
final class Cleanup implements Closeable {
  private static final Logger LOG = LoggerFactory.getLogger(Cleanup.class);

  private final Closer closer = Closer.create();
  private final CountDownLatch closed = new CountDownLatch(1);

  Cleanup() {
    Runtime.getRuntime().addShutdownHook(new Thread(this::closeOnExit, "shutdown"));
  }

  synchronized <T extends Closeable> T add(T resource) {
    return closer.register(resource);
  }

  void awaitSignal() throws InterruptedException {
    closed.await();
  }

  @Override
  public synchronized void close() throws IOException {
    try {
      closer.close();
    } finally {
      closed.countDown();
    }
  }

  private void closeOnExit() {
    try {
      close();
    } catch (IOException e) {
      LOG.warn("Could not stop cleanly", e);
    }
  }
}
