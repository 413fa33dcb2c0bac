package dev.gannet.metadata;

import java.time.Duration;

/** The client that a transaction waits for locks on behalf of. */
public interface LockWaiter {
  /** Work that has no client, and waits for as long as it takes. */
  LockWaiter PATIENT = new LockWaiter() {};

  /** Names the client in {@code pg_locks} and in messages. */
  default int processId() {
    return 0;
  }

  /** Zero for no limit. */
  default Duration lockTimeout() {
    return Duration.ZERO;
  }

  /** How long to wait before looking for a deadlock. */
  default Duration deadlockTimeout() {
    return Duration.ofSeconds(1);
  }

  /** Throws if the wait must end. It is called many times a second. */
  default void checkInterrupts() {}
}
