package dev.gannet.coordinator.session;

import dev.gannet.metadata.LockWaiter;
import java.time.Duration;

/** Bounds a session's waits for locks by its settings and its interrupts. */
record SessionWaiter(int processId, Settings settings, Interrupts interrupts)
    implements LockWaiter {
  @Override
  public Duration lockTimeout() {
    return settings.duration(SettingCatalog.LOCK_TIMEOUT);
  }

  @Override
  public Duration deadlockTimeout() {
    return settings.duration(SettingCatalog.DEADLOCK_TIMEOUT);
  }

  @Override
  public void checkInterrupts() {
    interrupts.check();
  }
}
