package dev.gannet.formats.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gannet.core.chunk.DictionaryChunk;
import dev.gannet.core.chunk.PlainChunk;
import dev.gannet.core.storage.ColumnBounds;
import dev.gannet.core.storage.ColumnStatistics;
import dev.gannet.core.storage.DataFile;
import dev.gannet.core.storage.DistinctSketch;
import dev.gannet.core.storage.StoredColumn;
import dev.gannet.core.type.Bytes;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.type.Values;
import dev.gannet.core.vector.Batch;
import dev.gannet.core.vector.Scratch;
import dev.gannet.core.vector.Vector;
import dev.gannet.formats.SampleColumn;
import dev.gannet.formats.TableFile;
import dev.gannet.formats.TableFileWriter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class RoundTripTest extends FileTestBed {
  static IntStream seeds() {
    return IntStream.range(0, 60);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void everyValueComesBackWithinItsBounds(int seed) {
    Random random = new Random(seed * 7919L);
    int rows = seed % 4 == 0 ? seed / 4 : random.nextInt(4000);
    List<SampleColumn> columns = SampleColumn.ofEachType(random, rows, true);
    DataFile file =
        write(columns, 1 + random.nextInt(2 * rows + 1), seed % 5 == 0 ? 90_000 : 1 << 30, random);
    TableFile opened = open(file);

    assertThat(opened.rowGroups()).isEqualTo(file.rowGroups());
    for (SampleColumn sample : columns) {
      StoredColumn column = sample.column();
      assertThat(read(opened, column)).as("%s", column).isEqualTo(sample.values());
      assertCovers(file.statistics().get(column.id()).bounds(), sample.values());
      for (int group = 0; group < file.rowGroups().size(); group++) {
        assertCovers(opened.bounds(group, column), read(opened, group, column));
      }
    }
  }

  private static void assertCovers(ColumnBounds bounds, List<@Nullable Object> values) {
    assertThat(bounds.rows()).isEqualTo(values.size());
    assertThat(bounds.nulls()).isEqualTo(Collections.frequency(values, null));
    assertThat(values)
        .as("%s", bounds)
        .allMatch(
            value ->
                value == null
                    || ((bounds.min() == null || Values.compare(bounds.min(), value) <= 0)
                        && (bounds.max() == null || Values.compare(bounds.max(), value) >= 0)));
  }

  @Test
  void statisticsAreTight() throws IOException {
    SampleColumn days =
        column(SqlType.DATE, LongStream.range(0, 5000).map(i -> i / 10 - 7).boxed().toList());
    DataFile file = write(days, 2000);

    ColumnStatistics statistics = file.statistics().get(1);
    assertThat(statistics.bounds()).isEqualTo(new ColumnBounds(5000, 0, -7L, 492L));
    assertThat(open(file).bounds(1, days.column()))
        .isEqualTo(new ColumnBounds(2000, 0, 193L, 392L));
    assertThat(new DistinctSketch().merge(statistics.distinctSketch()).estimate())
        .isBetween(460L, 540L);
    CRC32C checksum = new CRC32C();
    checksum.update(bytesOf(file));
    assertThat(file.checksum()).isEqualTo((int) checksum.getValue());
  }

  @Test
  void longTextHasShortBounds() {
    SampleColumn text = column(SqlType.TEXT, List.of(Bytes.of("a" + "\u20ac".repeat(500))));

    ColumnBounds bounds = open(write(text, 10)).bounds(0, text.column());

    assertThat(bounds.min()).isEqualTo(Bytes.of("a" + "\u20ac".repeat(21)));
    assertThat(bounds.max()).isEqualTo(Bytes.of("a" + "\u20ac".repeat(20) + "\u20ad"));
  }

  @Test
  void textIsCodedOnlyWhereItRepeats() {
    List<@Nullable Bytes> values = new ArrayList<>();
    for (int row = 0; row < 60_000; row++) {
      int number = row < 30_000 ? row % 900 : row;
      values.add(row % 11 == 0 ? null : Bytes.of(("text " + number).repeat(12)));
    }
    SampleColumn text = column(SqlType.TEXT, values);

    TableFile file = open(write(text, 30_000));

    assertThat(decode(file, 0, text.column())).isInstanceOf(DictionaryChunk.class);
    assertThat(decode(file, 1, text.column())).isInstanceOf(PlainChunk.class);
    assertThat(read(file, text.column())).isEqualTo(values);
  }

  @Test
  void aRowGroupEndsWhenItsBytesAreMany() {
    SampleColumn text = column(SqlType.TEXT, Collections.nCopies(25, Bytes.of("x".repeat(992))));

    assertThat(write(List.of(text), 1000, 10_000, new Random(0)).rowGroups())
        .containsExactly(10, 10, 5);
  }

  @Test
  void aFooterMayBeLongerThanTheFirstRead() {
    SampleColumn numbers = column(SqlType.INT8, LongStream.range(0, 1500).boxed().toList());

    assertThat(read(open(write(numbers, 1)), numbers.column())).isEqualTo(numbers.values());
  }

  @Test
  void columnsAreFoundByIdAndAMissingOneIsNull() {
    TableFile file = open(write(column(SqlType.INT4, List.of(4L, 5L)), 10));

    assertThat(read(file, new StoredColumn(1, "renamed", SqlType.INT4, false)))
        .containsExactly(4L, 5L);
    for (SqlType type : SampleColumn.TYPES) {
      StoredColumn added = new StoredColumn(2, "c", type, false);
      assertThat(read(file, added)).containsExactly(null, null);
      assertThat(file.bounds(0, added)).isEqualTo(new ColumnBounds(2, 2, null, null));
    }
  }

  @Test
  void rowsNeedNoColumns() {
    TableFileWriter writer = TableFileWriter.create(store, "bare", List.of());
    writer.append(new Batch(new Vector[0], 140_000), new Scratch());

    assertThat(open(writer.finish().join()).rowGroups()).containsExactly(131_072, 8928);
  }
}
