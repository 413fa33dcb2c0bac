package dev.gannet.functions.evaluation;

/** Finds the rows where a boolean is true, or those where it is false, without building it. */
@FunctionalInterface
interface Selector {
  /** Writes their positions in ascending order and counts them. {@code rows} has room for all. */
  int select(Frame frame, int[] rows);
}
