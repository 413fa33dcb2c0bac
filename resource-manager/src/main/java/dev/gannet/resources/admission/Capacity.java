package dev.gannet.resources.admission;

/** What the ready executors of a warehouse have together. */
public record Capacity(int executors, int threads, long memoryBytes) {
  public static final Capacity NONE = new Capacity(0, 0, 0);
}
