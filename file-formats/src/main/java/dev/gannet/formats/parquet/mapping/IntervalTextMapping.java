package dev.gannet.formats.parquet.mapping;

import dev.gannet.core.type.Bytes;
import dev.gannet.core.vector.ByteSink;
import dev.gannet.core.vector.BytesVector;
import dev.gannet.core.vector.BytesVectorBuilder;
import dev.gannet.core.vector.FlatVector;
import dev.gannet.core.vector.IntervalVector;
import dev.gannet.core.vector.IntervalVectorBuilder;
import dev.gannet.core.vector.Scratch;
import dev.gannet.formats.parquet.page.MalformedFile;
import java.util.Arrays;

/**
 * Any interval, as text like {@code 14 months -3 days 500 microseconds}. Unlike the forms of
 * output, this one depends on no setting and reads back for the most negative time too.
 */
record IntervalTextMapping() implements TextMapping {
  private static final Bytes MONTHS = Bytes.of(" months ");
  private static final Bytes DAYS = Bytes.of(" days ");
  private static final Bytes MICROS = Bytes.of(" microseconds");

  @Override
  public FlatVector store(FlatVector values, Scratch scratch) {
    IntervalVector intervals = (IntervalVector) values;
    BytesVectorBuilder text = new BytesVectorBuilder();
    StringBuilder digits = new StringBuilder();
    for (int i = 0; i < values.size(); i++) {
      put(intervals.months()[i], MONTHS, digits, text.buffer());
      put(intervals.days()[i], DAYS, digits, text.buffer());
      put(intervals.micros()[i], MICROS, digits, text.buffer());
      text.closeValue();
    }
    return text.build();
  }

  private static void put(long number, Bytes unit, StringBuilder digits, ByteSink out) {
    digits.setLength(0);
    digits.append(number);
    for (int i = 0; i < digits.length(); i++) {
      out.put(digits.charAt(i));
    }
    out.put(unit.array());
  }

  @Override
  public FlatVector load(FlatVector stored) {
    BytesVector text = (BytesVector) stored;
    IntervalVectorBuilder values = new IntervalVectorBuilder();
    values.reserve(text.size());
    Fields fields = new Fields(text.data());
    for (int i = 0; i < text.size(); i++) {
      if (text.isNull(i)) {
        values.addNull();
      } else {
        fields.at = text.starts()[i];
        fields.end = fields.at + text.lengths()[i];
        values.add((int) fields.next(MONTHS), (int) fields.next(DAYS), fields.next(MICROS));
      }
    }
    return values.build();
  }

  /** Reads the numbers of one value in turn. */
  private static final class Fields {
    private final byte[] data;
    private int at;
    private int end;

    Fields(byte[] data) {
      this.data = data;
    }

    long next(Bytes unit) {
      int sign = at < end && data[at] == '-' ? -1 : 1;
      long number = 0;
      for (at += sign < 0 ? 1 : 0; at < end && data[at] >= '0' && data[at] <= '9'; at++) {
        number = number * 10 + (long) sign * (data[at] - '0');
      }
      int after = at + unit.length();
      MalformedFile.unless(
          after <= end && Arrays.equals(data, at, after, unit.array(), 0, unit.length()),
          "An interval cannot be read.");
      at = after;
      return number;
    }
  }
}
