package dev.gannet.deploy.command;

import com.google.common.io.Closer;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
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

  /** An empty directory for a benchmark, which is deleted with all that it holds. */
  Path scratchDirectory() throws IOException {
    Path scratch = Files.createTempDirectory("gannet-bench");
    add(() -> MoreFiles.deleteRecursively(scratch, RecursiveDeleteOption.ALLOW_INSECURE));
    return scratch;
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
