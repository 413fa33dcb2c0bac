package dev.gannet.functions.aggregate;

/** Which end of the order an aggregate keeps. */
enum Extreme {
  MIN,
  MAX;

  /** Whether the left side of a three-way comparison is strictly the better. */
  boolean prefers(int order) {
    return this == MIN ? order < 0 : order > 0;
  }
}
