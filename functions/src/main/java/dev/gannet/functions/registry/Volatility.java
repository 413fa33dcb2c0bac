package dev.gannet.functions.registry;

/** How far a function's result depends on its arguments alone, in PostgreSQL's terms. */
public enum Volatility {
  IMMUTABLE,
  /** The same for the same arguments within one statement. */
  STABLE,
  /** Evaluated anew for every row. */
  VOLATILE
}
