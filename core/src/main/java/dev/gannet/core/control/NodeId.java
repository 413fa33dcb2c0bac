package dev.gannet.core.control;

import org.jspecify.annotations.Nullable;

/**
 * Names a node for as long as it lives, and says how to reach it, so that whoever hears of a node
 * needs no directory. Where all roles share one process, it has no endpoints.
 *
 * @param control where it takes calls
 * @param forward the forward node of its host
 */
public record NodeId(String name, @Nullable Endpoint control, @Nullable Endpoint forward) {
  public NodeId(String name) {
    this(name, null, null);
  }

  /** Stands for whichever node serves the calls that are made to this endpoint. */
  public static NodeId at(Endpoint control) {
    return new NodeId("", control, null);
  }

  @Override
  public String toString() {
    return name.isEmpty() ? String.valueOf(control) : name;
  }
}
