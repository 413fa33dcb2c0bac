package dev.gannet.core.expression;

/** The operators that work on any type, or that decide which of their arguments to evaluate. */
public enum Form implements Operator {
  /** Any number of booleans. An argument is not evaluated on rows that an earlier one settled. */
  AND,
  OR,
  NOT,
  IS_NULL,
  /** {@link Comparison#EQ}, but true for two NULLs and never NULL. */
  NOT_DISTINCT,
  /** A value, then the list to find it in, all comparable as {@link Comparison} requires. */
  IN,
  /** Pairs of a condition and a result, then the result for all other rows. */
  CASE,
  COALESCE,
  /** Its first argument, or NULL where the second, a boolean, is true. */
  NULL_IF,
  GREATEST,
  LEAST,
  /**
   * To the expression's type and modifier, as written in SQL: over-long text is cut. A cast that
   * depends on the time zone has its name as a second argument.
   */
  CAST,
  /** As on storing into a column: over-long text is an error. */
  ASSIGN
}
