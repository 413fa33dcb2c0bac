package dev.gannet.formats.parquet.mapping;

import dev.gannet.core.vector.BytesVector;
import dev.gannet.core.vector.FlatVector;
import dev.gannet.core.vector.IntervalVector;
import dev.gannet.core.vector.IntervalVectorBuilder;
import dev.gannet.core.vector.Scratch;
import dev.gannet.formats.parquet.page.LittleEndian;
import dev.gannet.formats.parquet.page.PhysicalType;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.SchemaElement;

/** Parquet's INTERVAL: months, days and milliseconds, none of them negative. */
record IntervalMapping() implements TypeMapping {
  private static final int WIDTH = 12;
  private static final long MICROS_PER_MILLI = 1000;
  private static final long MAX_MICROS = 0xffff_ffffL * MICROS_PER_MILLI;

  static boolean holds(IntervalVector values) {
    for (int i = 0; i < values.size(); i++) {
      long micros = values.micros()[i];
      if ((values.months()[i] | values.days()[i] | micros) < 0
          || micros > MAX_MICROS
          || micros % MICROS_PER_MILLI != 0) {
        return false;
      }
    }
    return true;
  }

  @Override
  public PhysicalType physical() {
    return PhysicalType.fixed(WIDTH);
  }

  @Override
  public void annotate(SchemaElement element) {
    element.setConverted_type(ConvertedType.INTERVAL);
  }

  @Override
  public FlatVector store(FlatVector values, Scratch scratch) {
    IntervalVector intervals = (IntervalVector) values;
    byte[] data = scratch.bytes(WIDTH * values.size());
    for (int i = 0; i < values.size(); i++) {
      LittleEndian.setInt(data, WIDTH * i, intervals.months()[i]);
      LittleEndian.setInt(data, WIDTH * i + 4, intervals.days()[i]);
      LittleEndian.setInt(data, WIDTH * i + 8, (int) (intervals.micros()[i] / MICROS_PER_MILLI));
    }
    return FixedWidth.over(data, WIDTH, values.size(), scratch);
  }

  @Override
  public FlatVector load(FlatVector stored) {
    BytesVector binary = (BytesVector) stored;
    IntervalVectorBuilder values = new IntervalVectorBuilder();
    values.reserve(binary.size());
    for (int i = 0; i < binary.size(); i++) {
      if (binary.isNull(i)) {
        values.addNull();
        continue;
      }
      int at = binary.starts()[i];
      values.add(
          LittleEndian.getInt(binary.data(), at),
          LittleEndian.getInt(binary.data(), at + 4),
          Integer.toUnsignedLong(LittleEndian.getInt(binary.data(), at + 8)) * MICROS_PER_MILLI);
    }
    return values.build();
  }

  /** Parquet defines no order for this type. */
  @Override
  public boolean keepsOrderUpTo(Object max) {
    return false;
  }
}
