package dev.gannet.formats.parquet.page;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gannet.core.vector.ByteSink;
import java.util.Random;
import org.junit.jupiter.api.Test;

class BitPackingTest {
  @Test
  void everyWidthComesBackAtTheEndOfAnArray() {
    Random random = new Random(0);
    for (int width = 0; width <= 64; width++) {
      long mask = width == 0 ? 0 : -1L >>> (64 - width);
      long[] values = random.longs(1 + random.nextInt(200)).map(value -> value & mask).toArray();
      ByteSink out = new ByteSink();
      out.put(0xff);
      BitPacking.pack(values, 0, values.length, width, 8, out);

      long[] unpacked = new long[values.length];
      BitPacking.unpack(out.toArray(), 1, width, unpacked, 0, values.length);

      assertThat(unpacked).as("width %d", width).isEqualTo(values);
    }
  }

  /** The example in Parquet's specification of encodings. */
  @Test
  void theLowestBitComesFirst() {
    ByteSink out = new ByteSink();

    BitPacking.pack(new long[] {0, 1, 2, 3, 4, 5, 6, 7}, 0, 8, 3, 8, out);

    assertThat(out.toArray()).containsExactly(0b10001000, 0b11000110, 0b11111010);
  }
}
