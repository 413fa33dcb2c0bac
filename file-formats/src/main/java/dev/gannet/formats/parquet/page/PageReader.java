package dev.gannet.formats.parquet.page;

import dev.gannet.core.error.SqlError;
import io.airlift.compress.v3.Decompressor;
import io.airlift.compress.v3.MalformedInputException;
import io.airlift.compress.v3.lz4.Lz4Decompressor;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.Util;
import org.jspecify.annotations.Nullable;

/** Checks and decompresses the pages of one chunk. All their contents end up in one array. */
final class PageReader {
  /** LZ4 cannot shrink bytes by a larger factor, so a larger claim is refused before allocating. */
  private static final int MAX_EXPANSION = 255;

  record Page(PageHeader header, ByteCursor body) {}

  private final byte[] stored;
  private final ByteArrayInputStream input;
  private final @Nullable Decompressor decompressor;
  private final byte[] contents;
  private int filled;

  PageReader(byte[] stored, ChunkLayout layout) {
    MalformedFile.unless(
        stored.length == layout.storedBytes()
            && Checksums.crc32c(stored, 0, stored.length) == layout.checksum(),
        "A column's checksum does not match.");
    MalformedFile.unless(
        layout.uncompressedBytes() <= (long) MAX_EXPANSION * stored.length,
        "A column is too large for its stored size.");
    this.stored = stored;
    input = new ByteArrayInputStream(stored);
    decompressor = decompressorFor(layout.codec());
    contents = decompressor == null ? stored : new byte[layout.uncompressedBytes()];
  }

  private static @Nullable Decompressor decompressorFor(CompressionCodec codec) {
    return switch (codec) {
      case UNCOMPRESSED -> null;
      case LZ4_RAW -> Lz4Decompressor.create();
      default -> throw SqlError.unsupported("Parquet compression " + codec);
    };
  }

  /** The array that every page's body is a range of. */
  byte[] contents() {
    return contents;
  }

  boolean hasNext() {
    return input.available() > 0;
  }

  Page next() {
    PageHeader header = readHeader();
    int start = stored.length - input.available();
    int length = header.compressed_page_size;
    MalformedFile.unless(input.skip(length) == length, "A column ends within a page.");
    MalformedFile.unless(
        !header.isSetCrc() || Checksums.crc32(stored, start, length) == header.crc,
        "A page's checksum does not match.");
    return new Page(header, body(start, length, header.uncompressed_page_size));
  }

  private PageHeader readHeader() {
    try {
      return Util.readPageHeader(input);
    } catch (IOException e) {
      throw new MalformedFile("A page header cannot be read.", e);
    }
  }

  private ByteCursor body(int start, int length, int expanded) {
    if (decompressor == null) {
      return new ByteCursor(stored, start, length);
    }
    MalformedFile.unless(expanded <= contents.length - filled, "A page is larger than its column.");
    try {
      int produced = decompressor.decompress(stored, start, length, contents, filled, expanded);
      MalformedFile.unless(produced == expanded, "A page is shorter than its header says.");
    } catch (MalformedInputException | IllegalArgumentException e) {
      throw new MalformedFile("A page cannot be decompressed.", e);
    }
    filled += expanded;
    return new ByteCursor(contents, filled - expanded, expanded);
  }
}
