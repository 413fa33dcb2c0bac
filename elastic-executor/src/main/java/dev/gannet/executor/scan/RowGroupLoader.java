package dev.gannet.executor.scan;

import dev.gannet.cache.MemoryTier;
import dev.gannet.core.chunk.Chunk;
import dev.gannet.core.chunk.ConstantChunk;
import dev.gannet.core.chunk.SequenceChunk;
import dev.gannet.core.storage.RowAddress;
import dev.gannet.core.storage.Split;
import dev.gannet.core.storage.StoredColumn;
import dev.gannet.executor.pipeline.Meter;
import dev.gannet.executor.pipeline.Workers;
import dev.gannet.formats.TableFile;
import dev.gannet.formats.parquet.ParquetFile;
import dev.gannet.objectstore.ObjectStore;
import java.util.concurrent.CompletableFuture;

/** Gets footers and decoded columns from the memory tier, or else from the store into the tier. */
public final class RowGroupLoader {
  private record FooterKey(String location) implements MemoryTier.Key<TableFile> {
    @Override
    public Class<TableFile> type() {
      return TableFile.class;
    }

    @Override
    public long retainedBytes(TableFile file) {
      return file.retainedBytes();
    }
  }

  private final ObjectStore store;
  private final MemoryTier tier;
  private final Workers workers;

  public RowGroupLoader(ObjectStore store, MemoryTier tier, Workers workers) {
    this.store = store;
    this.tier = tier;
    this.workers = workers;
  }

  CompletableFuture<TableFile> open(Split split) {
    return tier.get(
        new FooterKey(split.location()),
        () -> ParquetFile.open(store, split.location(), split.fileBytes()));
  }

  /** Other queries may come to share this load, so it does not stop when its own query does. */
  CompletableFuture<Chunk> load(TableFile file, Split split, StoredColumn column, Meter meter) {
    if (!file.has(column)) {
      // These stay out of the tier: tables that share a file need not agree on them.
      return CompletableFuture.completedFuture(unstored(split, column));
    }
    return tier.get(
        new MemoryTier.ChunkKey(split.location(), split.rowGroup(), column.id()),
        () -> {
          meter.count("columns decoded", 1);
          return file.fetch(split.rowGroup(), column)
              .thenApplyAsync(
                  bytes -> {
                    long start = System.nanoTime();
                    Chunk chunk = file.decode(split.rowGroup(), column, bytes);
                    meter.record(0, System.nanoTime() - start);
                    return chunk;
                  },
                  workers);
        });
  }

  private static Chunk unstored(Split split, StoredColumn column) {
    if (column.id() == RowAddress.POSITION.id()) {
      return new SequenceChunk(split.firstRow(), split.rows());
    }
    Object value = column.id() == RowAddress.FILE.id() ? (Object) split.fileId() : column.missing();
    return ConstantChunk.of(column.type(), value, split.rows());
  }
}
