package dev.gannet.formats.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.type.Bytes;
import dev.gannet.core.type.SqlType;
import dev.gannet.formats.SampleColumn;
import dev.gannet.formats.TableFile;
import dev.gannet.formats.parquet.page.Checksums;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.Util;
import org.junit.jupiter.api.Test;

class DamagedFileTest extends FileTestBed {
  private final SampleColumn text =
      column(SqlType.TEXT, IntStream.range(0, 200).mapToObj(i -> Bytes.of("v" + i % 40)).toList());

  @Test
  void aChangeToAnyByteIsNoticed() throws IOException {
    byte[] intact = bytesOf(write(text, 150));
    Random random = new Random(1);
    for (int at = Footer.MAGIC.length(); at < intact.length; at++) {
      byte[] damaged = intact.clone();
      damaged[at] ^= (byte) (1 << random.nextInt(8));
      assertRefused(damaged, intact.length, SqlState.DATA_CORRUPTED);
    }
  }

  @Test
  void aShortenedFileIsNoticedWhicheverSizeIsExpected() throws IOException {
    byte[] intact = bytesOf(write(text, 150));
    for (int length = 0; length < intact.length; length += length < 20 ? 1 : 37) {
      assertRefused(Arrays.copyOf(intact, length), intact.length, SqlState.DATA_CORRUPTED);
      assertRefused(Arrays.copyOf(intact, length), length, SqlState.DATA_CORRUPTED);
    }
  }

  @Test
  void aColumnOfAnotherTypeIsRefused() throws IOException {
    byte[] numbers = bytesOf(write(column(SqlType.INT8, List.of(1L)), 10));

    assertRefused(numbers, numbers.length, SqlState.DATA_CORRUPTED);
  }

  @Test
  void aNewerFormatIsRefused() throws IOException {
    String newer = Integer.toString(Footer.FORMAT_VERSION + 1);
    byte[] file = withFooter(footer -> footer.key_value_metadata.getFirst().setValue(newer));

    assertRefused(file, file.length, SqlState.FEATURE_NOT_SUPPORTED);
  }

  @Test
  void aHugeSizeIsRefusedBeforeItIsAllocated() throws IOException {
    byte[] file =
        withFooter(
            footer ->
                footer
                    .row_groups
                    .getFirst()
                    .columns
                    .getFirst()
                    .meta_data
                    .setTotal_uncompressed_size(Integer.MAX_VALUE));

    assertRefused(file, file.length, SqlState.DATA_CORRUPTED);
  }

  /** A file whose footer was changed, with a checksum to match. */
  private byte[] withFooter(Consumer<FileMetaData> change) throws IOException {
    byte[] file = bytesOf(write(text, 150));
    int start = file.length - Footer.length(file, file.length);
    FileMetaData footer =
        Util.readFileMetaData(new ByteArrayInputStream(file, start + 4, file.length));
    change.accept(footer);
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    Util.writeFileMetaData(footer, out);
    return ByteBuffer.allocate(start + out.size() + 12)
        .order(ByteOrder.LITTLE_ENDIAN)
        .put(file, 0, start)
        .putInt(Checksums.crc32c(out.toByteArray(), 0, out.size()))
        .put(out.toByteArray())
        .putInt(out.size())
        .put(Footer.MAGIC.array())
        .array();
  }

  private void assertRefused(byte[] contents, long expectedBytes, SqlState state)
      throws IOException {
    Files.write(directory.resolve("suspect"), contents);
    assertThatThrownBy(
            () -> read(TableFile.open(store, "suspect", expectedBytes).join(), text.column()))
        .extracting(SqlError::from)
        .satisfies(error -> assertThat(error.state()).isEqualTo(state))
        .satisfies(error -> assertThat(error).hasMessageContaining("\"suspect\""));
  }
}
