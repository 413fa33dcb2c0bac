package dev.gannet.formats.parquet.page;

import dev.gannet.core.storage.DistinctSketch;
import dev.gannet.core.vector.ByteSink;
import dev.gannet.core.vector.BytesVector;
import dev.gannet.core.vector.FlatVector;
import dev.gannet.core.vector.LongVector;
import dev.gannet.core.vector.Scratch;
import org.apache.parquet.format.Encoding;
import org.jspecify.annotations.Nullable;

/**
 * Chooses an encoding for each column chunk, and makes its pages. The sketch of distinct values is
 * needed anyway, and tells whether a dictionary pays before any is built.
 */
public final class ChunkEncoder {
  /** Pages of plain byte arrays end soon after this size. Other chunks are one data page. */
  private static final int PAGE_BYTES = 1 << 20;

  /** How often the average value must occur for a dictionary to beat plain values. */
  private static final int MIN_REPEATS = 3;

  /**
   * A chunk, with what encoding it found out.
   *
   * @param everyValue holds each stored value at least once, in borrowed arrays
   */
  public record Result(EncodedChunk chunk, DistinctSketch sketch, FlatVector everyValue) {}

  private final PageWriter pages = new PageWriter();
  private final ByteSink deltas = new ByteSink();

  /**
   * Encodes some rows.
   *
   * @param values the stored values of the rows that are not NULL
   */
  public Result encode(
      PhysicalType type, FlatVector values, boolean @Nullable [] nulls, int rows, Scratch scratch) {
    long[] hashes = ValueHashes.of(values, scratch);
    DistinctSketch sketch = new DistinctSketch();
    sketch.addHashes(hashes, values.size());
    int distinct = Math.clamp(sketch.estimate(), 1, rows);

    boolean delta = tryDeltas(type, values, scratch);
    if (dictionaryPays(type, values.size(), distinct, delta)) {
      long[] codes = scratch.longs(values.size());
      FlatVector entries = DictionaryCoder.encode(values, hashes, distinct, codes, scratch);
      if (entries != null) {
        PlainEncoding.write(type, entries, 0, entries.size(), pages.body());
        pages.endDictionaryPage(entries.size());
        DefinitionLevels.write(nulls, 0, rows, scratch, pages.body());
        pages.body().put(codeWidth(entries.size()));
        HybridEncoding.write(codes, values.size(), codeWidth(entries.size()), pages.body());
        pages.endDataPage(rows, Encoding.RLE_DICTIONARY);
        return new Result(pages.finish(), sketch, entries);
      }
    }
    if (delta) {
      DefinitionLevels.write(nulls, 0, rows, scratch, pages.body());
      pages.body().put(deltas.array(), 0, deltas.size());
      pages.endDataPage(rows, Encoding.DELTA_BINARY_PACKED);
    } else {
      writePlain(type, values, nulls, rows, scratch);
    }
    return new Result(pages.finish(), sketch, values);
  }

  /** Encodes integers as differences, and tells whether that beats plain values. */
  private boolean tryDeltas(PhysicalType type, FlatVector values, Scratch scratch) {
    if (!type.isInteger() || values.size() == 0) {
      return false;
    }
    deltas.truncate(0);
    DeltaEncoding.write(type, (LongVector) values, scratch, deltas);
    return clearlySmaller(deltas.size(), (long) type.width() * values.size());
  }

  private boolean dictionaryPays(PhysicalType type, int count, int distinct, boolean delta) {
    if (type.equals(PhysicalType.BOOLEAN) || (long) distinct * MIN_REPEATS > count) {
      return false;
    }
    long bytes = (long) distinct * type.width() + (long) count * codeWidth(distinct) / 8;
    return !delta || clearlySmaller(bytes, deltas.size());
  }

  private static boolean clearlySmaller(long bytes, long rival) {
    return bytes < rival - rival / 8;
  }

  /** At least 1, since not every reader takes codes of no bits. */
  private static int codeWidth(int entries) {
    return BitPacking.widthOf(Math.max(1, entries - 1));
  }

  private void writePlain(
      PhysicalType type, FlatVector values, boolean @Nullable [] nulls, int rows, Scratch scratch) {
    int row = 0;
    int value = 0;
    while (row < rows) {
      int count = valuesInPage(values, value);
      int end = value + count == values.size() ? rows : rowAfter(nulls, row, count);
      DefinitionLevels.write(nulls, row, end - row, scratch, pages.body());
      PlainEncoding.write(type, values, value, count, pages.body());
      pages.endDataPage(end - row, Encoding.PLAIN);
      row = end;
      value += count;
    }
  }

  private static int valuesInPage(FlatVector values, int from) {
    if (!(values instanceof BytesVector binary)) {
      return values.size() - from;
    }
    int end = from;
    for (long bytes = 0; end < binary.size() && bytes < PAGE_BYTES; end++) {
      bytes += 4L + binary.lengths()[end];
    }
    return end - from;
  }

  /** The row that follows the next {@code count} values. */
  private static int rowAfter(boolean @Nullable [] nulls, int from, int count) {
    if (nulls == null) {
      return from + count;
    }
    int row = from;
    for (int left = count; left > 0; row++) {
      left -= nulls[row] ? 0 : 1;
    }
    return row;
  }

  public long retainedBytes() {
    return pages.retainedBytes() + deltas.array().length;
  }
}
