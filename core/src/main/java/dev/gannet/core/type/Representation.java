package dev.gannet.core.type;

/** How the values of a type are held, in vectors and singly. A single NULL is {@code null}. */
public enum Representation {
  /**
   * {@code LongVector} and {@link Long}. A boolean is 0 or 1. A date counts days, and a timestamp
   * microseconds, from 2000-01-01 as in PostgreSQL; their infinities are the extreme {@code int}
   * and {@code long} values.
   */
  LONG,
  /** {@code DoubleVector} and {@link Double}. A real is held as the double that equals it. */
  DOUBLE,
  /**
   * {@code BytesVector} and {@link Bytes}, in UTF-8. A {@code char(n)} is held without its trailing
   * spaces, which are restored on output and by a cast to {@code bpchar} of no declared length.
   * That type holds its trailing spaces, and ignores them when it compares.
   */
  BYTES,
  /** {@code Decimal64Vector}, {@code Decimal128Vector} or {@code ObjectVector}; {@link Numeric}. */
  NUMERIC,
  /** {@code IntervalVector} and {@link Interval}. */
  INTERVAL
}
