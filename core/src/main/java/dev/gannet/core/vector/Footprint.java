package dev.gannet.core.vector;

/** Measures the memory that a vector keeps alive. */
public final class Footprint {
  /** A typical {@code Numeric} with the objects behind it. */
  static final int NUMERIC_OBJECT_BYTES = 136;

  private Footprint() {}

  public static long of(FlatVector vector) {
    long slots =
        switch (vector) {
          case LongVector longs -> 8L * longs.values().length;
          case DoubleVector doubles -> 8L * doubles.values().length;
          case BytesVector text -> text.data().length + 8L * text.starts().length;
          case Decimal64Vector narrow -> 9L * narrow.unscaled().values().length;
          case Decimal128Vector wide -> 17L * wide.low().length;
          case IntervalVector intervals -> 16L * intervals.micros().length;
          case ObjectVector objects -> (long) NUMERIC_OBJECT_BYTES * objects.size();
        };
    return slots + (vector.mayHaveNulls() ? vector.size() : 0);
  }
}
