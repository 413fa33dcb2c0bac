package dev.gannet.formats.parquet.page;

import dev.gannet.core.vector.ByteSink;
import io.airlift.compress.v3.Compressor;
import io.airlift.compress.v3.lz4.Lz4Compressor;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Util;

/** Collects the pages of one chunk at a time, compresses them if that pays, and frames them. */
final class PageWriter {
  private record Pending(PageHeader header, int start, int compressedStart, int compressedLength) {}

  private final Compressor compressor = Lz4Compressor.create();
  private final ByteSink bodies = new ByteSink();
  private final ByteSink compressed = new ByteSink();
  private final ByteSink framed = new ByteSink();
  private final List<Pending> pages = new ArrayList<>();
  private int pageStart;

  /** Where to put the contents of the next page. */
  ByteSink body() {
    return bodies;
  }

  void endDictionaryPage(int entries) {
    endPage(PageType.DICTIONARY_PAGE)
        .setDictionary_page_header(new DictionaryPageHeader(entries, Encoding.PLAIN));
  }

  void endDataPage(int rows, Encoding encoding) {
    endPage(PageType.DATA_PAGE)
        .setData_page_header(new DataPageHeader(rows, encoding, Encoding.RLE, Encoding.RLE));
  }

  private PageHeader endPage(PageType type) {
    int length = bodies.size() - pageStart;
    int room = compressor.maxCompressedLength(length);
    int at = compressed.extend(room);
    int used = compressor.compress(bodies.array(), pageStart, length, compressed.array(), at, room);
    compressed.truncate(at + used);
    PageHeader header = new PageHeader(type, length, length);
    pages.add(new Pending(header, pageStart, at, used));
    pageStart = bodies.size();
    return header;
  }

  /** Gives the pages so far, the last of which is a data page, and starts again. */
  EncodedChunk finish() {
    boolean compress = compressed.size() < bodies.size() - bodies.size() / 8;
    int rows = 0;
    int dictionaryBytes = 0;
    for (Pending page : pages) {
      if (compress) {
        frame(page.header, compressed.array(), page.compressedStart, page.compressedLength);
      } else {
        frame(page.header, bodies.array(), page.start, page.header.uncompressed_page_size);
      }
      if (page.header.type == PageType.DICTIONARY_PAGE) {
        dictionaryBytes = framed.size();
      } else {
        rows += page.header.data_page_header.num_values;
      }
    }
    byte[] bytes = framed.toArray();
    ChunkLayout layout =
        new ChunkLayout(
            rows,
            compress ? CompressionCodec.LZ4_RAW : CompressionCodec.UNCOMPRESSED,
            pages.getLast().header.data_page_header.encoding,
            bytes.length,
            bytes.length + (compress ? bodies.size() - compressed.size() : 0),
            dictionaryBytes,
            Checksums.crc32c(bytes, 0, bytes.length));
    clear();
    return new EncodedChunk(bytes, layout);
  }

  private void frame(PageHeader header, byte[] data, int start, int length) {
    header.setCompressed_page_size(length).setCrc(Checksums.crc32(data, start, length));
    ByteArrayOutputStream serialized = new ByteArrayOutputStream();
    try {
      Util.writePageHeader(header, serialized);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    framed.put(serialized.toByteArray());
    framed.put(data, start, length);
  }

  private void clear() {
    pages.clear();
    bodies.truncate(0);
    compressed.truncate(0);
    framed.truncate(0);
    pageStart = 0;
  }

  long retainedBytes() {
    return (long) bodies.array().length + compressed.array().length + framed.array().length;
  }
}
