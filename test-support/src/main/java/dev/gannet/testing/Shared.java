package dev.gannet.testing;

import java.io.IOException;
import java.io.UncheckedIOException;
import org.jspecify.annotations.Nullable;

/** A server that the first test to want it starts, and that stops when the tests' process does. */
final class Shared<T extends AutoCloseable> {
  /** Starts the server, or ends the test if the machine cannot. */
  interface Starter<T> {
    T start() throws IOException;
  }

  private final Starter<T> starter;
  private @Nullable T server;

  Shared(Starter<T> starter) {
    this.starter = starter;
  }

  synchronized T get() {
    if (server == null) {
      try {
        T started = starter.start();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(started)));
        server = started;
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return server;
  }

  private static void stop(AutoCloseable server) {
    try {
      server.close();
    } catch (Exception e) {
      throw new IllegalStateException(e);
    }
  }
}
