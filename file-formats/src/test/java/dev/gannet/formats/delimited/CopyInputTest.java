package dev.gannet.formats.delimited;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.storage.StoredColumn;
import dev.gannet.core.storage.TextFormat;
import dev.gannet.core.type.SqlType;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class CopyInputTest {
  private static final List<StoredColumn> COLUMNS =
      List.of(
          new StoredColumn(1, "a", SqlType.INT4, true),
          new StoredColumn(2, "b", SqlType.TEXT, false));
  private static final Copy TEXT = new Copy(COLUMNS, Copy.text(TextFormat.Header.NONE));

  static List<String> recordedCases() throws IOException {
    try (InputStream cases = CopyInputTest.class.getResourceAsStream("copy-input.txt")) {
      String text = new String(cases.readAllBytes(), UTF_8);
      return text.lines().filter(line -> !line.isBlank() && !line.startsWith("#")).toList();
    }
  }

  @ParameterizedTest
  @MethodSource("recordedCases")
  void theOutcomeIsPostgresOwnHoweverTheInputIsSplit(String recorded) {
    String[] parts = recorded.split(" ?=> ?", -1);
    Copy copy = new Copy(COLUMNS, format(parts[0]));
    byte[] input = unmark(parts[1]).getBytes(StandardCharsets.ISO_8859_1);
    Random random = new Random(0);

    for (int limit : new int[] {1, 2, 3, 5, 8, 13, 1000}) {
      assertThat(copy.outcome(input, limit, random)).isEqualTo(unmark(parts[2]));
    }
  }

  private static TextFormat format(String options) {
    TextFormat.Header header = TextFormat.Header.NONE;
    if (options.contains("header")) {
      header = options.contains("match") ? TextFormat.Header.MATCH : TextFormat.Header.PRESENT;
    }
    return options.contains("csv")
        ? Copy.csv(options.contains("escape") ? '\\' : '"', header)
        : Copy.text(header);
  }

  private static String unmark(String text) {
    return text.replace("<LF>", "\n")
        .replace("<CR>", "\r")
        .replace("<TAB>", "\t")
        .replace("<NUL>", "\0")
        .replace("<E2>", "\u00e2");
  }

  @Test
  void forcedNullsIgnoreQuoting() {
    List<StoredColumn> columns =
        IntStream.range(0, 4).mapToObj(i -> new StoredColumn(i, "c", SqlType.TEXT, false)).toList();
    TextFormat format =
        new TextFormat(
            true,
            (byte) ',',
            "n",
            (byte) '\'',
            (byte) '\'',
            TextFormat.Header.NONE,
            Set.of(1, 3),
            Set.of(2, 3),
            Set.of(),
            "UTC");

    assertThat(
            new Copy(columns, format).outcome(bytes("n,n,n,n\n'n','n','n','n'"), 9, new Random(0)))
        .isEqualTo("[[null, n, null, n], [n, n, null, null]]");
  }

  @Test
  void aTableWithoutColumnsTakesOnlyEmptyLines() {
    Copy copy = new Copy(List.of(), TEXT.format());

    assertThat(copy.outcome(bytes("\r\n\r\n"), 9, new Random(0))).isEqualTo("[[], []]");
    assertThat(copy.outcome(bytes("\n\t\n"), 9, new Random(0))).startsWith("22P04 extra data");
  }

  @Test
  void commonMistakesGetHints() {
    assertThat(errorOf("1\tx\t\n").hint()).contains("ends with a delimiter");
    assertThat(errorOf("1\tx\ty\n").hint()).isNull();
    assertThat(errorOf("\uFEFF1\tx\n").hint()).contains("byte-order mark");
  }

  @Test
  void aBarredNullShowsItsRow() {
    assertThat(errorOf("\\N\t" + "x".repeat(70)).detail())
        .isEqualTo("Failing row contains (null, " + "x".repeat(64) + "...).");
  }

  @Test
  void aQuoteThatIsNeverClosedEndsAtTheLimit() {
    TextCutter cutter =
        new TextCutter("t", TEXT.names(), Copy.csv('"', TextFormat.Header.NONE), 10, 100);
    cutter.add(ByteBuffer.wrap(bytes("1,x\n".repeat(50) + "1,\"")));

    assertThatThrownBy(() -> cutter.add(ByteBuffer.wrap(bytes("1,x\n".repeat(25)))))
        .hasMessage("a record is longer than 100 bytes");
  }

  private static SqlError errorOf(String input) {
    return assertThrows(SqlError.class, () -> TEXT.rows(bytes(input), 1000, new Random(0)));
  }

  private static byte[] bytes(String text) {
    return text.getBytes(UTF_8);
  }
}
