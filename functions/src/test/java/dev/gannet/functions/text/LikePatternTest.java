package dev.gannet.functions.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gannet.core.type.Bytes;
import dev.gannet.core.vector.BytesVector;
import dev.gannet.core.vector.BytesVectorBuilder;
import dev.gannet.core.vector.Scratch;
import java.util.List;
import java.util.SplittableRandom;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LikePatternTest {
  private final SplittableRandom random = new SplittableRandom(1);

  private List<String> pick(int most, String... pieces) {
    return random
        .ints(random.nextInt(most + 1), 0, pieces.length)
        .mapToObj(i -> pieces[i])
        .toList();
  }

  private static String toRegex(String piece) {
    return switch (piece) {
      case "%" -> ".*";
      case "_" -> ".";
      case "\\%" -> "%";
      default -> piece;
    };
  }

  @Test
  void agreesWithARegularExpressionOnRowsInAnyOrder() {
    int rows = 40;
    for (int round = 0; round < 1000; round++) {
      List<String> pieces = pick(6, "%", "%", "%", "_", "a", "b", "ab", "é", "\\%");
      TextPattern pattern = LikePattern.compile(String.join("", pieces));
      Pattern expected =
          Pattern.compile(
              pieces.stream().map(LikePatternTest::toRegex).collect(Collectors.joining()));
      BytesVectorBuilder builder = new BytesVectorBuilder();
      for (int i = 0; i < rows; i++) {
        String text = String.join("", pick(14, "a", "b", "c", "c", "é", "😀", "%"));
        builder.addValue(random.nextInt(10) == 0 ? null : Bytes.of(text));
      }
      int[] some = IntStream.range(0, rows).filter(_ -> random.nextInt(4) > 0).toArray();
      int[] shuffled = random.ints(rows, 0, rows).toArray();
      for (int[] selection : List.of(Scratch.OWNED.sequence(0, rows), some, shuffled)) {
        check(pattern, expected, builder.build().take(selection, selection.length, Scratch.OWNED));
      }
    }
  }

  private static void check(TextPattern pattern, Pattern expected, BytesVector text) {
    long[] results = new long[text.size()];
    pattern.matchAll(text, text.size(), results);
    for (int i = 0; i < text.size(); i++) {
      if (!text.isNull(i)) {
        String row = String.valueOf(text.get(i));
        assertThat(results[i] == 1)
            .as("%s against %s", row, expected)
            .isEqualTo(expected.matcher(row).matches());
      }
    }
  }

  @Test
  void manyWildcardsNeedNoBacktracking() {
    byte[] text = "a".repeat(5000).getBytes(UTF_8);
    assertThat(LikePattern.compile("%a_".repeat(1000) + "%b").matches(text, 0, text.length))
        .isFalse();
    assertThat(LikePattern.compile("%a_".repeat(1000) + "%a").matches(text, 0, text.length))
        .isTrue();
  }
}
