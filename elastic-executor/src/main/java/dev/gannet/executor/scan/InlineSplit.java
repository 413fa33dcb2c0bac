package dev.gannet.executor.scan;

import dev.gannet.core.chunk.Chunk;
import dev.gannet.core.storage.InlineRows;
import dev.gannet.core.storage.RowAddress;
import dev.gannet.core.storage.Split;
import dev.gannet.core.storage.StoredColumn;
import dev.gannet.core.vector.Scratch;
import dev.gannet.core.vector.VectorBuilder;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Decodes a run of inline files as one row group. They come with the split and are cheap to decode,
 * so the memory tier is spared an entry for each of their columns.
 */
final class InlineSplit {
  private InlineSplit() {}

  static Morsel decode(Split split, List<StoredColumn> columns) {
    Chunk[] chunks = new Chunk[columns.size()];
    for (int i = 0; i < chunks.length; i++) {
      VectorBuilder values = VectorBuilder.of(columns.get(i).type());
      values.reserve(split.rows());
      for (Split.InlineFile file : split.inline()) {
        add(file, columns.get(i), values);
      }
      chunks[i] = Chunk.of(values.build());
    }
    return new Morsel(chunks, DeletedRows.of(split), 0, split.rows());
  }

  private static void add(Split.InlineFile file, StoredColumn column, VectorBuilder values) {
    if (column.id() == RowAddress.POSITION.id()) {
      for (long position = 0; position < file.rows(); position++) {
        values.addValue(position);
      }
    } else if (column.id() == RowAddress.FILE.id()) {
      repeat(file.id(), file.rows(), values);
    } else {
      InlineRows.column(file.content(), column)
          .ifPresentOrElse(
              stored -> values.addAll(stored, Scratch.OWNED),
              () -> repeat(column.missing(), file.rows(), values));
    }
  }

  private static void repeat(@Nullable Object value, int rows, VectorBuilder values) {
    for (int row = 0; row < rows; row++) {
      values.addValue(value);
    }
  }
}
