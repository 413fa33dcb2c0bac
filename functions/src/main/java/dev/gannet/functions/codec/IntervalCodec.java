package dev.gannet.functions.codec;

import static java.util.Objects.requireNonNull;

import dev.gannet.core.type.Interval;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.vector.ByteSink;
import dev.gannet.core.vector.FlatVector;
import dev.gannet.core.vector.IntervalVector;
import dev.gannet.core.vector.VectorBuilder;
import dev.gannet.functions.datetime.IntervalQualifier;
import dev.gannet.functions.datetime.Intervals;

/** Intervals, written in the {@code postgres} style. */
final class IntervalCodec implements TextCodec {
  private final SqlType type;
  private final IntervalQualifier qualifier;

  IntervalCodec(SqlType type) {
    this.type = type;
    this.qualifier = IntervalQualifier.of(type);
  }

  @Override
  public SqlType type() {
    return type;
  }

  @Override
  public void parse(byte[] data, int start, int length, VectorBuilder out) {
    out.addValue(qualifier.fit(IntervalParser.parse(Ascii.text(data, start, length), qualifier)));
  }

  @Override
  public void format(FlatVector vector, int row, ByteSink out) {
    Interval value = requireNonNull(((IntervalVector) vector).get(row));
    if (!Intervals.isFinite(value)) {
      DateCodec.putInfinity(value.micros(), out);
      return;
    }
    int previous = putPart(0, value.months() / 12, " year", out);
    previous = putPart(previous, value.months() % 12, " mon", out);
    previous = putPart(previous, value.days(), " day", out);
    if (previous == 0 || value.micros() != 0) {
      putSign(previous, value.micros(), out);
      TimestampCodec.putTime(value.micros(), out);
    }
  }

  /** Writes a count unless it is zero. Takes and gives the last count written, or zero. */
  private static int putPart(int previous, int count, String unit, ByteSink out) {
    if (count == 0) {
      return previous;
    }
    putSign(previous, count, out);
    Ascii.putDigits(count, 1, out);
    out.put(unit);
    if (count != 1) {
      out.put('s');
    }
    return count;
  }

  private static void putSign(int previous, long count, ByteSink out) {
    if (previous != 0) {
      out.put(' ');
    }
    if (count < 0) {
      out.put('-');
    } else if (previous < 0) {
      out.put('+');
    }
  }
}
