package dev.gannet.pgwire.value;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.type.Bytes;
import dev.gannet.core.type.Numeric;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.vector.ByteSink;
import dev.gannet.core.vector.ConstantVector;
import dev.gannet.functions.codec.TextCodec;
import dev.gannet.functions.datetime.Zone;
import java.math.BigDecimal;
import java.util.HexFormat;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class WireCodecTest {
  private static byte[] write(SqlType type, boolean binary, Object value) {
    ByteSink out = new ByteSink();
    WireCodec.of(type, binary, Zone.UTC).write(ConstantVector.of(type, value, 1).value(), 0, out);
    return out.toArray();
  }

  private static Object readBinary(SqlType type, String hex) {
    byte[] data = HexFormat.of().parseHex("ee" + hex + "ee");
    return WireCodec.of(type, true, Zone.UTC).read(data, 1, data.length - 2);
  }

  private static void encodes(SqlType type, String text, String hex) {
    Object value = TextCodec.of(type).parse(text);
    assertThat(HexFormat.of().formatHex(write(type, true, value))).as(text).isEqualTo(hex);
    assertThat(readBinary(type, hex)).isEqualTo(value);
  }

  private static void refuses(SqlType type, String hex, SqlState state) {
    assertThatThrownBy(() -> readBinary(type, hex))
        .isInstanceOfSatisfying(
            SqlError.class, error -> assertThat(error.state()).isEqualTo(state));
  }

  /** The bytes are those of PostgreSQL's send functions. */
  @Test
  void binaryIsPostgresBinary() {
    encodes(SqlType.BOOL, "t", "01");
    encodes(SqlType.INT2, "-2", "fffe");
    encodes(SqlType.INT4, "70000", "00011170");
    encodes(SqlType.INT8, "-5000000000", "fffffffed5fa0e00");
    encodes(SqlType.FLOAT4, "1.5", "3fc00000");
    encodes(SqlType.FLOAT8, "-0.1", "bfb999999999999a");
    encodes(SqlType.TEXT, "é", "c3a9");
    encodes(SqlType.DATE, "1999-12-31", "ffffffff");
    encodes(SqlType.DATE, "infinity", "7fffffff");
    encodes(SqlType.TIMESTAMP, "2024-01-05 10:11:12.5", "0002b12ed620b120");
    encodes(SqlType.INTERVAL, "1 mon -2 days 3 s", "00000000002dc6c0fffffffe00000001");
    encodes(SqlType.NUMERIC, "0.00", "0000000000000002");
    encodes(SqlType.NUMERIC, "10000", "00010001000000000001");
    encodes(SqlType.NUMERIC, "-12345.678", "0003000140000003000109291a7c");
    encodes(SqlType.NUMERIC, "0.00001", "0001fffe0000000503e8");
    encodes(SqlType.NUMERIC, "1e20", "00010005000000000001");
    encodes(
        SqlType.NUMERIC,
        "123456789012345678901.50",
        "0007000500000002000109291a85007b11d722c51388");
    encodes(SqlType.NUMERIC, "NaN", "00000000c0000000");
    encodes(SqlType.NUMERIC, "Infinity", "00000000d0000020");
    encodes(SqlType.NUMERIC, "-Infinity", "00000000f0000020");
  }

  @Property(seed = "1")
  void numericsRoundTrip(
      @ForAll long digits, @ForAll @IntRange(max = 45) int scale, @ForAll boolean binary) {
    BigDecimal decimal = BigDecimal.valueOf(digits, scale);
    for (BigDecimal value : List.of(decimal, decimal.pow(3), decimal.movePointRight(50))) {
      byte[] data = write(SqlType.NUMERIC, binary, Numeric.of(value));
      assertThat(WireCodec.of(SqlType.NUMERIC, binary, Zone.UTC).read(data, 0, data.length))
          .isEqualTo(Numeric.of(value));
    }
  }

  @Test
  void characterIsPaddedInBothFormats() {
    for (boolean binary : List.of(false, true)) {
      assertThat(write(SqlType.character(3), binary, Bytes.of("é")))
          .isEqualTo("é  ".getBytes(UTF_8));
    }
  }

  @Test
  void garbageIsRefused() {
    refuses(SqlType.INT4, "0001", SqlState.PROTOCOL_VIOLATION);
    refuses(SqlType.INT2, "000001", SqlState.INVALID_BINARY_REPRESENTATION);
    refuses(SqlType.TEXT, "61ff", SqlState.CHARACTER_NOT_IN_REPERTOIRE);
    refuses(SqlType.DATE, "7ffffffe", SqlState.DATETIME_FIELD_OVERFLOW);
    refuses(SqlType.TIMESTAMP, "8000000000000001", SqlState.DATETIME_FIELD_OVERFLOW);
    refuses(SqlType.NUMERIC, "00", SqlState.PROTOCOL_VIOLATION);
    refuses(SqlType.NUMERIC, "ffff000000000000", SqlState.PROTOCOL_VIOLATION);
    refuses(SqlType.NUMERIC, "00010000000000002710", SqlState.INVALID_BINARY_REPRESENTATION);
    refuses(SqlType.NUMERIC, "0000000012340000", SqlState.INVALID_BINARY_REPRESENTATION);
    refuses(SqlType.NUMERIC, "0000000000004000", SqlState.INVALID_BINARY_REPRESENTATION);
  }
}
