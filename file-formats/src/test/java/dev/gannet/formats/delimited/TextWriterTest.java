package dev.gannet.formats.delimited;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gannet.core.storage.TextFormat;
import dev.gannet.core.type.Bytes;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.vector.BatchBuilder;
import dev.gannet.core.vector.ByteSink;
import dev.gannet.core.vector.Scratch;
import dev.gannet.formats.SampleColumn;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class TextWriterTest {
  static IntStream seeds() {
    return IntStream.range(0, 24);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void whatIsWrittenReadsBack(int seed) {
    Random random = new Random(seed * 7919L);
    int rows = 1 + random.nextInt(200);
    List<SampleColumn> samples = SampleColumn.ofEachType(random, rows, true);
    boolean csv = seed % 2 == 0;
    TextFormat format =
        new TextFormat(
            csv,
            (byte) "\t|-:".charAt(random.nextInt(4)),
            random.nextBoolean() ? "\\N" : csv ? "" : "nothing",
            (byte) '"',
            (byte) (random.nextBoolean() ? '"' : '\\'),
            TextFormat.Header.MATCH,
            Set.of(),
            Set.of(),
            csv ? Set.of(random.nextInt(samples.size())) : Set.of(),
            "UTC");
    Copy copy = new Copy(samples.stream().map(SampleColumn::column).toList(), format);
    TextWriter writer = new TextWriter(SampleColumn.TYPES, format);
    ByteSink out = new ByteSink();

    writer.writeHeader(copy.names(), out);
    writer.write(SampleColumn.batch(samples, 0, rows, random), Scratch.poisoning(), out);

    List<List<@Nullable Object>> read = copy.rows(out.toArray(), 1 << random.nextInt(16), random);
    for (int column : IntStream.range(0, samples.size()).toArray()) {
      assertThat(read.stream().map(row -> row.get(column)).toList())
          .isEqualTo(samples.get(column).values());
    }
  }

  @Test
  void textEscapesControlCharactersAndBackslashes() {
    assertThat(lines(Copy.text(TextFormat.Header.NONE), "\b\t\n\013\f\r\1\\", "", null, "\\."))
        .isEqualTo("\\b\\t\\n\\v\\f\\r\1\\\\\n\n\\N\n\\\\.\n");
  }

  @Test
  void csvQuotesOnlyWhatWouldBeMisread() {
    assertThat(
            lines(Copy.csv('\\', TextFormat.Header.NONE), "a\\ b", "a\\\"", "", null, "\\.", ","))
        .isEqualTo("a\\ b\n\"a\\\\\\\"\"\n\"\"\n\n\"\\\\.\"\n\",\"\n");
  }

  private static String lines(TextFormat format, @Nullable String... values) {
    BatchBuilder rows = new BatchBuilder(List.of(SqlType.TEXT));
    for (String value : values) {
      rows.addRow(value == null ? null : Bytes.of(value));
    }
    ByteSink out = new ByteSink();
    new TextWriter(List.of(SqlType.TEXT), format).write(rows.build(), new Scratch(), out);
    return new String(out.toArray(), UTF_8);
  }
}
