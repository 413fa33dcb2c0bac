package dev.gannet.deploy.node;

import com.google.common.base.Throwables;
import com.google.common.io.Closer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.function.Function;

/** What a node has opened. The parts are closed in the reverse of their order, and only once. */
public final class Parts implements AutoCloseable {
  private final Closer closer = Closer.create();

  /** Builds something from parts. If that fails, none is left open. */
  public static <T> T assemble(Function<Parts, T> builder) {
    Parts parts = new Parts();
    try {
      return builder.apply(parts);
    } catch (RuntimeException e) {
      try (parts) {
        throw e;
      }
    }
  }

  public synchronized <T extends AutoCloseable> T add(T part) {
    closer.register(
        () -> {
          try {
            part.close();
          } catch (Exception e) {
            Throwables.throwIfUnchecked(e);
            throw new IOException(e);
          }
        });
    return part;
  }

  public void onClose(Runnable step) {
    add(step::run);
  }

  @Override
  public synchronized void close() {
    try {
      closer.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
