package dev.gannet.formats.parquet;

import dev.gannet.core.chunk.Chunk;
import dev.gannet.core.chunk.ConstantChunk;
import dev.gannet.core.chunk.DictionaryChunk;
import dev.gannet.core.chunk.NarrowArray;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.storage.ColumnBounds;
import dev.gannet.core.storage.StoredColumn;
import dev.gannet.core.type.Bytes;
import dev.gannet.core.type.Representation;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.vector.Dictionary;
import dev.gannet.core.vector.FlatVector;
import dev.gannet.formats.TableFile;
import dev.gannet.formats.parquet.mapping.TypeMapping;
import dev.gannet.formats.parquet.mapping.TypeMappings;
import dev.gannet.formats.parquet.page.ChunkDecoder;
import dev.gannet.formats.parquet.page.EncodedChunk;
import dev.gannet.formats.parquet.page.MalformedFile;
import dev.gannet.formats.parquet.page.StoredValues;
import dev.gannet.objectstore.ObjectStore;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads a table file that {@link ParquetWriter} wrote. */
public final class ParquetFile implements TableFile {
  /** Read at first in the hope that it holds the whole footer, which saves a second request. */
  private static final int TAIL_BYTES = 64 << 10;

  /** About the memory of a schema element, or of a chunk's entry with its bounds. */
  private static final int ENTRY_BYTES = 240;

  private final ObjectStore store;
  private final String location;
  private final List<Integer> rowGroups;
  private final Map<Integer, Footer.Field> fields = new HashMap<>();

  private ParquetFile(ObjectStore store, String location, Footer footer) {
    this.store = store;
    this.location = location;
    rowGroups = footer.rowGroups();
    for (Footer.Field field : footer.fields()) {
      MalformedFile.unless(
          field.element().isSetField_id() && fields.put(field.element().field_id, field) == null,
          "A column has no id of its own.");
    }
  }

  public static CompletableFuture<TableFile> open(
      ObjectStore store, String location, long fileBytes) {
    int hopedFor = (int) Math.min(fileBytes, TAIL_BYTES);
    return store
        .read(location, fileBytes - hopedFor, hopedFor)
        .thenCompose(
            tail -> {
              int length = checked(store, location, () -> Footer.length(tail, fileBytes));
              return length <= tail.length
                  ? CompletableFuture.completedFuture(tail)
                  : store.read(location, fileBytes - length, length);
            })
        .thenApply(
            tail ->
                checked(
                    store,
                    location,
                    () ->
                        new ParquetFile(store, location, Footer.parse(tail, location, fileBytes))));
  }

  private static <T> T checked(ObjectStore store, String location, Supplier<T> reading) {
    try {
      return reading.get();
    } catch (MalformedFile e) {
      store.forget(location);
      throw SqlError.of(SqlState.DATA_CORRUPTED, "file \"%s\" is damaged", location)
          .detail("%s", e.getMessage())
          .causedBy(e);
    }
  }

  @Override
  public List<Integer> rowGroups() {
    return rowGroups;
  }

  @Override
  public long retainedBytes() {
    return ENTRY_BYTES * (1L + fields.size()) * (1L + rowGroups.size());
  }

  @Override
  public boolean has(StoredColumn column) {
    return fields.containsKey(column.id());
  }

  @Override
  public ColumnBounds bounds(int rowGroup, StoredColumn column) {
    int rows = rowGroups.get(rowGroup);
    Footer.Field field = fields.get(column.id());
    if (field == null) {
      return ColumnBounds.ofConstant(rows, column.type(), column.missing());
    }
    ChunkEntry entry = field.chunks().get(rowGroup);
    return checked(
        store,
        location,
        () -> {
          TypeMapping mapping = TypeMappings.written(column.type(), field.element());
          return new ColumnBounds(
              rows, entry.nulls(), bound(mapping, entry.min()), bound(mapping, entry.max()));
        });
  }

  private static @Nullable Object bound(TypeMapping mapping, @Nullable Bytes stored) {
    return stored == null ? null : mapping.load(mapping.physical().fromStatistic(stored)).get(0);
  }

  @Override
  public CompletableFuture<byte[]> fetch(int rowGroup, StoredColumn column) {
    Footer.Field field = fields.get(column.id());
    if (field == null) {
      return CompletableFuture.completedFuture(new byte[0]);
    }
    ChunkEntry entry = field.chunks().get(rowGroup);
    return store.read(location, entry.offset(), entry.layout().storedBytes());
  }

  @Override
  public long decodedBytes(int rowGroup, StoredColumn column) {
    Footer.Field field = fields.get(column.id());
    long pages = field == null ? 0 : field.chunks().get(rowGroup).layout().uncompressedBytes();
    long rows = rowGroups.get(rowGroup);
    // Each row has a slot and may have a NULL flag; text keeps its pages too.
    return switch (column.type().representation()) {
      case LONG, DOUBLE -> 9 * rows;
      case NUMERIC, INTERVAL -> 18 * rows;
      case BYTES -> 9 * rows + pages;
    };
  }

  @Override
  public Chunk decode(int rowGroup, StoredColumn column, byte[] fetched) {
    Footer.Field field = fields.get(column.id());
    if (field == null) {
      return ConstantChunk.of(column.type(), column.missing(), rowGroups.get(rowGroup));
    }
    EncodedChunk chunk = new EncodedChunk(fetched, field.chunks().get(rowGroup).layout());
    return checked(
        store,
        location,
        () -> decode(column.type(), TypeMappings.written(column.type(), field.element()), chunk));
  }

  private static Chunk decode(SqlType type, TypeMapping mapping, EncodedChunk chunk) {
    StoredValues stored = ChunkDecoder.decode(mapping.physical(), chunk);
    if (stored instanceof StoredValues.Coded(FlatVector entries, long[] codes, _)
        && type.representation() == Representation.BYTES) {
      return new DictionaryChunk(
          new Dictionary(mapping.load(entries)),
          NarrowArray.of(codes, codes.length, 0, entries.size() - 1));
    }
    return Chunk.of(mapping.load(stored.flatten()));
  }
}
