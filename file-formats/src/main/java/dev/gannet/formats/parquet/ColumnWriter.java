package dev.gannet.formats.parquet;

import dev.gannet.core.storage.ColumnBounds;
import dev.gannet.core.storage.ColumnStatistics;
import dev.gannet.core.storage.DistinctSketch;
import dev.gannet.core.storage.StoredColumn;
import dev.gannet.core.type.Bytes;
import dev.gannet.core.vector.BytesVector;
import dev.gannet.core.vector.ConstantVector;
import dev.gannet.core.vector.FlatVector;
import dev.gannet.core.vector.Scratch;
import dev.gannet.core.vector.VectorBuilder;
import dev.gannet.formats.parquet.mapping.TypeMapping;
import dev.gannet.formats.parquet.mapping.TypeMappings;
import dev.gannet.formats.parquet.page.ChunkDecoder;
import dev.gannet.formats.parquet.page.ChunkEncoder;
import dev.gannet.formats.parquet.page.EncodedChunk;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes one column of a file, a row group at a time.
 *
 * <p>A file has one Parquet type per column, yet for some SQL types the standard one holds only
 * some values. The chunks of such a column wait in memory, encoded, until the file ends. If a value
 * arrives that does not fit, they are encoded again in the general mapping, and nothing more waits.
 */
final class ColumnWriter {
  private static final ColumnBounds NO_ROWS = new ColumnBounds(0, 0, null, null);

  private final StoredColumn column;
  private final TypeMapping general;
  private final ChunkEncoder encoder;
  private final FileOutput output;
  private final List<ChunkEntry> entries = new ArrayList<>();
  private final List<EncodedChunk> waiting = new ArrayList<>();
  private long waitingBytes;
  private TypeMapping mapping;
  private ColumnBounds bounds = NO_ROWS;
  private DistinctSketch sketch = new DistinctSketch();

  ColumnWriter(StoredColumn column, ChunkEncoder encoder, FileOutput output) {
    this.column = column;
    this.encoder = encoder;
    this.output = output;
    general = TypeMappings.general(column.type());
    mapping = TypeMappings.fitting(column.type(), VectorBuilder.of(column.type()).build());
  }

  void write(FlatVector rows, Scratch scratch) {
    Scratch.Mark mark = scratch.mark();
    FlatVector values = withoutNulls(rows, scratch);
    if (!mapping.equals(general) && values.size() > 0) {
      refit(TypeMappings.fitting(column.type(), values), scratch);
    }
    int nulls = rows.size() - values.size();
    ChunkEncoder.Result encoded =
        encoder.encode(
            mapping.physical(),
            mapping.store(values, scratch),
            nulls == 0 ? null : rows.nulls(),
            rows.size(),
            scratch);
    // Text is stored as it is, so its dictionary gives the bounds for less work.
    FlatVector bounded = values instanceof BytesVector ? encoded.everyValue() : values;
    add(encoded.chunk(), ValueBounds.of(column.type(), bounded, rows.size(), nulls));
    sketch.merge(encoded.sketch());
    scratch.release(mark);
  }

  private static FlatVector withoutNulls(FlatVector rows, Scratch scratch) {
    boolean[] nulls = rows.nulls();
    if (nulls == null) {
      return rows;
    }
    int[] present = scratch.ints(rows.size());
    int count = 0;
    for (int i = 0; i < rows.size(); i++) {
      present[count] = i;
      count += nulls[i] ? 0 : 1;
    }
    return rows.take(present, count, scratch);
  }

  private void refit(TypeMapping wanted, Scratch scratch) {
    if (bounds.nulls() == bounds.rows() && wanted.physical().equals(mapping.physical())) {
      mapping = wanted;
    } else if (!wanted.equals(mapping)) {
      TypeMapping abandoned = mapping;
      List<EncodedChunk> earlier = List.copyOf(waiting);
      mapping = general;
      waiting.clear();
      waitingBytes = 0;
      entries.clear();
      bounds = NO_ROWS;
      sketch = new DistinctSketch();
      for (EncodedChunk chunk : earlier) {
        write(abandoned.load(ChunkDecoder.decode(abandoned.physical(), chunk).flatten()), scratch);
      }
    }
  }

  private void add(EncodedChunk chunk, ColumnBounds chunkBounds) {
    Object min = chunkBounds.min();
    Object max = chunkBounds.max();
    boolean ordered = min != null && max != null && mapping.keepsOrderUpTo(max);
    ChunkEntry entry =
        new ChunkEntry(
            0,
            chunk.layout(),
            (int) chunkBounds.nulls(),
            ordered ? statistic(min) : null,
            ordered ? statistic(max) : null);
    if (mapping.equals(general)) {
      entries.add(entry.at(output.append(chunk.bytes())));
    } else {
      entries.add(entry);
      waiting.add(chunk);
      waitingBytes += chunk.bytes().length;
    }
    bounds = ValueBounds.union(bounds, chunkBounds);
  }

  private Bytes statistic(@Nullable Object bound) {
    FlatVector value = ConstantVector.of(column.type(), bound, 1).value();
    return mapping.physical().toStatistic(mapping.store(value, Scratch.OWNED));
  }

  /** The bytes of chunks that are encoded and not yet handed to the store. */
  long waitingBytes() {
    return waitingBytes;
  }

  Footer.Field finish() {
    for (int i = 0; i < waiting.size(); i++) {
      entries.set(i, entries.get(i).at(output.append(waiting.get(i).bytes())));
    }
    waiting.clear();
    waitingBytes = 0;
    return new Footer.Field(TypeMappings.describe(column.id(), column.name(), mapping), entries);
  }

  ColumnStatistics statistics() {
    long storedBytes = entries.stream().mapToLong(entry -> entry.layout().storedBytes()).sum();
    return new ColumnStatistics(bounds, storedBytes, sketch.serialize());
  }
}
