package dev.gannet.functions.cast;

/** Where a cast may be applied, from the most freely applied casts to the least. */
public enum CastContext {
  /** Anywhere, such as to make an argument fit a function. */
  IMPLICIT,
  /** On storing into a column. */
  ASSIGNMENT,
  /** Only where the statement asks for it. */
  EXPLICIT
}
