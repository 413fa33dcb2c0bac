package dev.gannet.functions.codec;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.vector.ByteSink;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class Utf8Test {
  @Test
  void acceptsWhatJavaDecodesButForNul() {
    byte[] alphabet = HexFormat.of().parseHex("007f808f909fa0bfc0c1c2dfe0e1edeff0f1f4f5f8ff");
    SplittableRandom random = new SplittableRandom(1);
    for (int i = 0; i < 20_000; i++) {
      byte[] data = "plain text around it".getBytes(UTF_8);
      int start = random.nextInt(data.length);
      int end = Math.min(data.length, start + 1 + random.nextInt(4));
      for (int at = start; at < end; at++) {
        data[at] = alphabet[random.nextInt(alphabet.length)];
      }
      String decoded = new String(data, UTF_8);
      boolean valid = Arrays.equals(decoded.getBytes(UTF_8), data) && decoded.indexOf(0) < 0;
      assertThat(isValid(data)).as(HexFormat.of().formatHex(data)).isEqualTo(valid);
    }
  }

  private static boolean isValid(byte[] data) {
    try {
      Utf8.validate(data, 0, data.length);
      return true;
    } catch (SqlError error) {
      assertThat(error.state()).isEqualTo(SqlState.CHARACTER_NOT_IN_REPERTOIRE);
      return false;
    }
  }

  @Test
  void namesTheBadBytes() {
    assertThatThrownBy(() -> Utf8.validate(HexFormat.of().parseHex("61e228a162"), 0, 5))
        .hasMessage("invalid byte sequence for encoding \"UTF8\": 0xe2 0x28 0xa1");
  }

  @Test
  void writesReadsAndCountsCodePoints() {
    ByteSink out = new ByteSink();
    StringBuilder expected = new StringBuilder();
    int[] codePoints = {1, 0x7f, 0x80, 0x7ff, 0x800, 0xffff, 0x10000, 0x10ffff};
    for (int i = 0; i < codePoints.length; i++) {
      int at = out.size();
      Utf8.put(codePoints[i], out);
      expected.appendCodePoint(codePoints[i]);
      assertThat(Utf8.codePointAt(out.array(), at)).isEqualTo(codePoints[i]);
      assertThat(Utf8.count(out.array(), 0, out.size())).isEqualTo(i + 1);
      assertThat(Utf8.prefixLength(out.array(), 0, out.size(), i)).isEqualTo(at);
    }
    assertThat(out.toArray()).isEqualTo(expected.toString().getBytes(UTF_8));
  }
}
