package dev.gannet.deploy.node;

import java.time.Duration;

/** A node that has started. */
public interface RunningNode extends AutoCloseable {
  /** Takes no more work, and waits for what it has, but no longer than the limit. */
  void drain(Duration limit);

  @Override
  void close();
}
