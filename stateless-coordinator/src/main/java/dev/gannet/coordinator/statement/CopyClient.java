package dev.gannet.coordinator.statement;

import dev.gannet.core.type.Bytes;
import dev.gannet.core.vector.ByteSink;
import org.jspecify.annotations.Nullable;

/** The client, as the source of COPY FROM STDIN and the target of COPY TO STDOUT. */
public interface CopyClient {
  void beginInput(int columns);

  /** Waits for more input, which is cut anywhere. At its end it gives null. */
  @Nullable Bytes read();

  void beginOutput(int columns);

  /** Sends a copy of one line. */
  void write(ByteSink line);

  void endOutput();
}
