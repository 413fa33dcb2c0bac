package dev.gannet.formats.parquet;

import dev.gannet.core.type.Bytes;
import dev.gannet.formats.parquet.page.ChunkLayout;
import dev.gannet.formats.parquet.page.MalformedFile;
import dev.gannet.formats.parquet.page.PhysicalType;
import java.util.List;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Statistics;
import org.jspecify.annotations.Nullable;

/**
 * The footer's entry for one column of one row group.
 *
 * @param min a bound in its stored form, if one is recorded
 */
record ChunkEntry(
    long offset, ChunkLayout layout, int nulls, @Nullable Bytes min, @Nullable Bytes max) {
  private static final String CHECKSUM_KEY = "gannet.crc32c";

  ChunkEntry at(long position) {
    return new ChunkEntry(position, layout, nulls, min, max);
  }

  ColumnChunk toThrift(SchemaElement column) {
    boolean hasDictionary = layout.dictionaryBytes() > 0;
    ColumnMetaData metadata =
        new ColumnMetaData(
                column.type,
                hasDictionary
                    ? List.of(Encoding.RLE, Encoding.PLAIN, layout.encoding())
                    : List.of(Encoding.RLE, layout.encoding()),
                List.of(column.name),
                layout.codec(),
                layout.rows(),
                layout.uncompressedBytes(),
                layout.storedBytes(),
                offset + layout.dictionaryBytes())
            .setStatistics(statistics(column))
            .setKey_value_metadata(
                List.of(
                    new KeyValue(CHECKSUM_KEY).setValue(Integer.toHexString(layout.checksum()))));
    if (hasDictionary) {
      metadata.setDictionary_page_offset(offset);
    }
    return new ColumnChunk(0).setMeta_data(metadata);
  }

  private Statistics statistics(SchemaElement column) {
    Statistics statistics = new Statistics().setNull_count(nulls);
    if (min != null && max != null) {
      boolean exact = column.type != PhysicalType.BYTE_ARRAY.kind();
      statistics.setMin_value(min.array()).setIs_min_value_exact(exact);
      statistics.setMax_value(max.array()).setIs_max_value_exact(exact);
    }
    return statistics;
  }

  /** Reads an entry whose pages must end before {@code dataEnd}. */
  static ChunkEntry of(ColumnChunk chunk, int rows, long dataEnd) {
    ColumnMetaData metadata = chunk.meta_data;
    Statistics statistics = metadata == null ? null : metadata.statistics;
    if (metadata == null || statistics == null) {
      throw new MalformedFile("The footer lacks a column's statistics.");
    }
    MalformedFile.unless(
        metadata.num_values == rows
            && !metadata.encodings.isEmpty()
            && statistics.isSetNull_count(),
        "The footer does not describe a column.");
    long offset =
        metadata.isSetDictionary_page_offset()
            ? metadata.dictionary_page_offset
            : metadata.data_page_offset;
    int storedBytes = size(metadata.total_compressed_size);
    MalformedFile.unless(
        offset >= 0 && offset <= dataEnd - storedBytes, "A column lies outside the file.");
    ChunkLayout layout =
        new ChunkLayout(
            rows,
            metadata.codec,
            metadata.encodings.getLast(),
            storedBytes,
            size(metadata.total_uncompressed_size),
            size(metadata.data_page_offset - offset),
            Footer.numberAt(metadata.key_value_metadata, CHECKSUM_KEY, 16));
    return new ChunkEntry(
        offset,
        layout,
        size(statistics.null_count),
        statistics.isSetMin_value() ? Bytes.wrap(statistics.getMin_value()) : null,
        statistics.isSetMax_value() ? Bytes.wrap(statistics.getMax_value()) : null);
  }

  private static int size(long value) {
    MalformedFile.unless(value >= 0 && value <= Integer.MAX_VALUE, "The footer has a wrong size.");
    return (int) value;
  }
}
