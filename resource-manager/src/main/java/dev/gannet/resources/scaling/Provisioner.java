package dev.gannet.resources.scaling;

/** Where executors and coordinators come from. */
public interface Provisioner {
  /** For nodes that somebody else starts and stops. */
  Provisioner NONE = _ -> {};

  /**
   * Keeps so many nodes running from now on, replacing those that die and asking the surplus to
   * drain. The manager repeats it often, and it does not block.
   */
  void provide(Fleet fleet);
}
