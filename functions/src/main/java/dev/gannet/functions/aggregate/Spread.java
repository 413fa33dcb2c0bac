package dev.gannet.functions.aggregate;

/** A measure of how far values lie from their mean. */
enum Spread {
  POPULATION_VARIANCE,
  SAMPLE_VARIANCE,
  POPULATION_DEVIATION,
  SAMPLE_DEVIATION;

  /** What the sum of squared distances is divided by. The result is NULL unless it is positive. */
  long degreesOfFreedom(long count) {
    return this == SAMPLE_VARIANCE || this == SAMPLE_DEVIATION ? count - 1 : count;
  }

  boolean takesRoot() {
    return this == POPULATION_DEVIATION || this == SAMPLE_DEVIATION;
  }
}
