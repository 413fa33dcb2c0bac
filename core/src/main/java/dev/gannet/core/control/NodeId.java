package dev.gannet.core.control;

/** Names a coordinator or an executor for as long as it lives. */
public record NodeId(String name) {
  @Override
  public String toString() {
    return name;
  }
}
