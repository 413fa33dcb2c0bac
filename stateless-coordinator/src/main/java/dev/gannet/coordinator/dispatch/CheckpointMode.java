package dev.gannet.coordinator.dispatch;

/** The values of the setting {@code checkpoints}. */
public enum CheckpointMode {
  /** For queries that are expected to be long, and for those that restarting has not helped. */
  AUTO,
  ON,
  OFF
}
