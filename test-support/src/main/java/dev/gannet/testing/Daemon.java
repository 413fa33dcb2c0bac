package dev.gannet.testing;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import com.google.common.util.concurrent.Uninterruptibles;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.function.BooleanSupplier;

/** A server program that runs in a temporary directory until it is closed. */
final class Daemon implements Closeable {
  private static final Duration START_LIMIT = Duration.ofMinutes(2);

  private final Path directory;
  private final Path log;
  private final Process process;

  /** Takes over the directory, and deletes it in the end. */
  Daemon(Path directory, ProcessBuilder program) throws IOException {
    this.directory = directory;
    log = directory.resolve("output");
    process =
        program
            .directory(directory.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
  }

  /** Waits until the server is ready, or stops it and fails with what it printed. */
  void await(BooleanSupplier ready) throws IOException {
    long startNanos = System.nanoTime();
    while (!ready.getAsBoolean()) {
      if (!process.isAlive() || System.nanoTime() - startNanos > START_LIMIT.toNanos()) {
        String output = Files.readString(log);
        close();
        throw new IOException("a server did not start:\n" + output);
      }
      Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(50));
    }
  }

  @Override
  public void close() throws IOException {
    process.destroyForcibly().onExit().join();
    MoreFiles.deleteRecursively(directory, RecursiveDeleteOption.ALLOW_INSECURE);
  }
}
