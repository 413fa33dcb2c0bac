package dev.gannet.resources.membership;

import java.util.Locale;

/** What a node does. */
public enum NodeRole {
  COORDINATOR,
  EXECUTOR,
  FORWARD;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
