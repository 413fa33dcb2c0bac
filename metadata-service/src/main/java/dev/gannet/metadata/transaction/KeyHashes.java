package dev.gannet.metadata.transaction;

import dev.gannet.core.storage.DataFile;
import dev.gannet.core.storage.InlineRows;
import dev.gannet.core.storage.StoredColumn;
import dev.gannet.core.type.Bytes;
import dev.gannet.core.type.TypeKind;
import dev.gannet.core.vector.FlatVector;
import dev.gannet.metadata.Index;
import dev.gannet.metadata.StoredFile;
import dev.gannet.metadata.Table;
import java.util.Arrays;
import java.util.Collection;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Sums up a few new rows' unique keys, so that commits of different keys need not take turns. Equal
 * keys have equal hashes in every process, so how they are computed is part of the stored format.
 */
final class KeyHashes {
  private static final int HASH_BITS = 10;
  private static final long MIXER = 0x9e3779b97f4a7c15L;

  /** More would mostly collide, and each costs the commit a read and a write. */
  private static final int MAX_HASHES = 16;

  /** The types whose values are equal only if their bits are. */
  private static final Set<TypeKind> EXACT =
      EnumSet.of(
          TypeKind.BOOL,
          TypeKind.INT2,
          TypeKind.INT4,
          TypeKind.INT8,
          TypeKind.OID,
          TypeKind.DATE,
          TypeKind.TIME,
          TypeKind.TIMESTAMP,
          TypeKind.TIMESTAMPTZ,
          TypeKind.TEXT,
          TypeKind.VARCHAR,
          TypeKind.BYTEA,
          TypeKind.UUID);

  private KeyHashes() {}

  /** One for each row and unique index; none if they are too many, or cannot be had cheaply. */
  static Set<Integer> of(Table table, Collection<StoredFile> files) {
    List<Index> indexes = table.uniqueIndexes();
    if (files.stream().mapToLong(file -> file.data().rows()).sum() * indexes.size() > MAX_HASHES) {
      return Set.of();
    }
    Set<Integer> hashes = new HashSet<>();
    for (Index index : indexes) {
      // Keys that are equal are also equal in any subset of their columns.
      List<StoredColumn> columns =
          index.keyColumns().stream()
              .flatMap(id -> table.column(id).stream())
              .filter(column -> EXACT.contains(column.type().kind()))
              .toList();
      for (StoredFile file : files) {
        if (columns.isEmpty() || !add(file.data(), columns, hashes)) {
          return Set.of();
        }
      }
    }
    return hashes;
  }

  private static boolean add(DataFile file, List<StoredColumn> columns, Set<Integer> hashes) {
    long[] rows = new long[(int) file.rows()];
    for (StoredColumn column : columns) {
      Optional<FlatVector> values =
          Optional.ofNullable(file.content())
              .flatMap(content -> InlineRows.column(content, column));
      if (values.isEmpty()) {
        return false;
      }
      for (int row = 0; row < rows.length; row++) {
        rows[row] = (rows[row] + bits(values.get().get(row))) * MIXER;
      }
    }
    Arrays.stream(rows).forEach(hash -> hashes.add((int) (hash >>> (Long.SIZE - HASH_BITS))));
    return true;
  }

  private static long bits(@Nullable Object value) {
    return switch (value) {
      case null -> 0;
      case Bytes bytes -> Arrays.hashCode(bytes.array());
      default -> (Long) value;
    };
  }
}
