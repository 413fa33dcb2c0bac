package dev.gannet.formats.parquet.page;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.vector.BytesVector;
import dev.gannet.core.vector.FlatVector;
import dev.gannet.core.vector.LongVector;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.jspecify.annotations.Nullable;

/**
 * Decodes the pages of one column chunk. The values of all pages are gathered without gaps, and
 * moved to their rows at the end, so no encoding has to know of NULLs.
 */
public final class ChunkDecoder {
  private final PhysicalType type;
  private final int rows;
  private final PageReader pages;
  private final DefinitionLevels levels;

  /** Words or codes. The slots after {@link #count} serve to unpack levels. */
  private final long[] words;

  private int[] starts = {};
  private int[] lengths = {};
  private int count;

  /** The dictionary, with room in its arrays for one more entry. */
  private @Nullable FlatVector entries;

  private ChunkDecoder(PhysicalType type, EncodedChunk chunk) {
    this.type = type;
    rows = chunk.layout().rows();
    pages = new PageReader(chunk.bytes(), chunk.layout());
    levels = new DefinitionLevels(rows);
    words = new long[rows];
  }

  /**
   * Gives the values of a chunk, which may share its bytes.
   *
   * @throws MalformedFile if it is damaged
   */
  public static StoredValues decode(PhysicalType type, EncodedChunk chunk) {
    return new ChunkDecoder(type, chunk).decode();
  }

  private StoredValues decode() {
    while (pages.hasNext()) {
      PageReader.Page page = pages.next();
      PageHeader header = page.header();
      if (header.isSetDictionary_page_header()) {
        readDictionary(header.dictionary_page_header.num_values, page.body());
      } else if (header.isSetData_page_header()) {
        readData(header.data_page_header, page.body());
      } else {
        throw SqlError.unsupported("Parquet page type " + header.type);
      }
    }
    boolean[] nulls = levels.finish();
    return entries == null ? new StoredValues.Flat(flat(nulls)) : coded(entries, nulls);
  }

  private void readDictionary(int size, ByteCursor body) {
    MalformedFile.unless(
        entries == null && count == 0 && size >= 0 && size <= rows,
        "A dictionary is out of place or too large.");
    if (type.isBinary()) {
      ByteCursor own = body.detached();
      BytesVector binary =
          new BytesVector(own.data(), new int[size + 1], new int[size + 1], null, size);
      PlainEncoding.readBinary(type, own, binary.starts(), binary.lengths(), 0, size);
      entries = binary;
    } else {
      long[] values = new long[size + 1];
      PlainEncoding.readWords(type, body, values, 0, size);
      entries = new LongVector(values, null, size);
    }
  }

  private void readData(DataPageHeader header, ByteCursor body) {
    int present = levels.read(body, header.num_values, words);
    if (entries != null && header.encoding == Encoding.RLE_DICTIONARY) {
      HybridEncoding.read(body, body.readByte(), words, count, present);
    } else if (entries == null && header.encoding == Encoding.PLAIN) {
      readPlain(body, present);
    } else if (entries == null
        && header.encoding == Encoding.DELTA_BINARY_PACKED
        && type.isInteger()) {
      DeltaEncoding.read(type, body, words, count, present);
    } else {
      throw SqlError.unsupported("Parquet encoding " + header.encoding + " in this column");
    }
    count += present;
  }

  private void readPlain(ByteCursor body, int present) {
    if (!type.isBinary()) {
      PlainEncoding.readWords(type, body, words, count, present);
      return;
    }
    if (starts.length < rows) {
      starts = new int[rows];
      lengths = new int[rows];
    }
    PlainEncoding.readBinary(type, body, starts, lengths, count, present);
  }

  private FlatVector flat(boolean @Nullable [] nulls) {
    if (!type.isBinary()) {
      spreadWords(nulls, 0);
      return new LongVector(words, nulls, rows);
    }
    spread(starts, nulls);
    spread(lengths, nulls);
    return new BytesVector(pages.contents(), starts, lengths, nulls, rows);
  }

  private StoredValues coded(FlatVector dictionary, boolean @Nullable [] nulls) {
    int size = dictionary.size();
    long beyond = 0;
    for (int i = 0; i < count; i++) {
      beyond |= size - 1 - words[i];
    }
    MalformedFile.unless(beyond >= 0, "A code is not in its dictionary.");
    if (nulls == null) {
      return new StoredValues.Coded(dictionary, words, null);
    }
    spreadWords(nulls, size);
    boolean[] last = new boolean[size + 1];
    last[size] = true;
    FlatVector withNull =
        dictionary instanceof BytesVector binary
            ? new BytesVector(binary.data(), binary.starts(), binary.lengths(), last, size + 1)
            : new LongVector(((LongVector) dictionary).values(), last, size + 1);
    return new StoredValues.Coded(withNull, words, nulls);
  }

  /** Moves values up to their rows, from the back so that none is overwritten before it moves. */
  private void spreadWords(boolean @Nullable [] nulls, long filler) {
    if (nulls != null) {
      for (int row = rows - 1, next = count; row >= next; row--) {
        words[row] = nulls[row] ? filler : words[--next];
      }
    }
  }

  private void spread(int[] values, boolean @Nullable [] nulls) {
    if (nulls != null) {
      for (int row = rows - 1, next = count; row >= next; row--) {
        values[row] = nulls[row] ? 0 : values[--next];
      }
    }
  }
}
