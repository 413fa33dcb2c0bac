package dev.gannet.functions.codec;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.type.Interval;
import dev.gannet.core.type.Numeric;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.type.TypeKind;
import dev.gannet.core.vector.ByteSink;
import dev.gannet.core.vector.VectorBuilder;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.api.Test;

class TextCodecTest {
  private static void roundTrips(SqlType type, Object value) {
    TextCodec codec = TextCodec.of(type);
    String text = codec.format(value);
    assertThat(codec.parse(text)).as(text).isEqualTo(value);
    // The spaces keep it from the path for common spellings.
    assertThat(codec.parse(" " + text + " ")).as(text).isEqualTo(value);
  }

  @Property(seed = "1")
  void integersRoundTrip(@ForAll long value) {
    assertThat(TextCodec.of(SqlType.INT8).format(value)).isEqualTo(Long.toString(value));
    roundTrips(SqlType.INT8, value);
    roundTrips(SqlType.INT4, (long) (int) value);
    roundTrips(SqlType.INT2, (long) (short) value);
  }

  @Test
  void floatsRoundTrip() {
    SplittableRandom random = new SplittableRandom(2);
    for (int i = 0; i < 1000; i++) {
      roundTrips(SqlType.FLOAT8, Double.longBitsToDouble(random.nextLong()));
      roundTrips(SqlType.FLOAT4, (double) Float.intBitsToFloat(random.nextInt()));
      roundTrips(SqlType.FLOAT8, random.nextInt() / 1000.0);
      roundTrips(SqlType.FLOAT4, (double) (random.nextInt(-999_999, 999_999) / 100f));
    }
  }

  @Property(seed = "3")
  void numericsRoundTrip(@ForAll long digits, @ForAll @IntRange(max = 45) int scale) {
    roundTrips(SqlType.NUMERIC, Numeric.of(digits, scale));
    roundTrips(SqlType.NUMERIC, Numeric.of(BigDecimal.valueOf(digits, scale).pow(3)));
  }

  @Property(seed = "4")
  void numericsRoundToTheirScale(@ForAll int digits, @ForAll @IntRange(max = 8) int scale) {
    BigDecimal value = BigDecimal.valueOf(digits, scale);
    assertThat(TextCodec.of(SqlType.numeric(15, 2)).parse(value.toPlainString()))
        .isEqualTo(Numeric.of(value.setScale(2, RoundingMode.HALF_UP)));
  }

  @Test
  void eachRowShowsItsOwnScale() {
    TextCodec codec = TextCodec.of(SqlType.NUMERIC);
    VectorBuilder builder = VectorBuilder.of(SqlType.NUMERIC);
    byte[] data = "7-0.050.12345".getBytes(UTF_8);
    codec.parse(data, 0, 1, builder);
    codec.parse(data, 1, 5, builder);
    codec.parse(data, 6, 7, builder);
    ByteSink out = new ByteSink();
    for (int row = 0; row < builder.size(); row++) {
      codec.format(builder.build(), row, out);
    }
    assertThat(out.toArray()).isEqualTo(data);
  }

  @Property(seed = "5")
  void datesRoundTrip(@ForAll @LongRange(min = -2_451_545, max = 2_145_031_948) long date) {
    roundTrips(SqlType.DATE, date);
    roundTrips(SqlType.DATE, date % 40_000);
  }

  @Property(seed = "6")
  void timestampsRoundTrip(
      @ForAll @LongRange(min = -211_813_488_000_000_000L, max = 9_223_371_331_199_999_999L)
          long timestamp) {
    roundTrips(SqlType.TIMESTAMP, timestamp);
    roundTrips(SqlType.TIMESTAMP, timestamp / 1000);
  }

  @Property(seed = "7")
  void intervalsRoundTrip(
      @ForAll int months, @ForAll int days, @ForAll @LongRange(min = -Long.MAX_VALUE) long micros) {
    roundTrips(SqlType.INTERVAL, new Interval(months, days, micros));
  }

  @Test
  void garbageIsTheClientsErrorAndAddsNothing() {
    List<String> pieces =
        List.of(
            "1",
            "12",
            "99999999999",
            "2024-01-05",
            "-",
            "+",
            ".",
            ":",
            "/",
            " ",
            "_",
            "e",
            "0x",
            "P",
            "T",
            "J",
            "jan",
            "day",
            "ago",
            "bc",
            "é",
            "infinity");
    SplittableRandom random = new SplittableRandom(8);
    for (int i = 0; i < 3000; i++) {
      byte[] data =
          random
              .ints(random.nextInt(6), 0, pieces.size())
              .mapToObj(pieces::get)
              .collect(Collectors.joining())
              .getBytes(UTF_8);
      for (TypeKind kind :
          List.of(
              TypeKind.BOOL,
              TypeKind.INT4,
              TypeKind.INT8,
              TypeKind.FLOAT8,
              TypeKind.NUMERIC,
              TypeKind.DATE,
              TypeKind.TIME,
              TypeKind.TIMETZ,
              TypeKind.TIMESTAMP,
              TypeKind.TIMESTAMPTZ,
              TypeKind.INTERVAL)) {
        VectorBuilder out = VectorBuilder.of(SqlType.of(kind));
        try {
          TextCodec.of(SqlType.of(kind)).parse(data, 0, data.length, out);
          assertThat(out.size()).isOne();
        } catch (SqlError error) {
          assertThat(error.state().code()).startsWith("22");
          assertThat(out.size()).isZero();
        }
      }
    }
  }
}
