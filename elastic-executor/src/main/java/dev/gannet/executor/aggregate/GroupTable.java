package dev.gannet.executor.aggregate;

import dev.gannet.core.type.SqlType;
import dev.gannet.core.vector.Batch;
import dev.gannet.core.vector.BatchBuilder;
import dev.gannet.core.vector.Scratch;
import dev.gannet.executor.key.KeyEncoder;
import dev.gannet.executor.key.KeyIndex;
import dev.gannet.executor.memory.QueryMemory;
import dev.gannet.executor.memory.Reservation;
import java.util.List;

/** Numbers groups from 0 and keeps the key values that each was first seen with. */
final class GroupTable {
  private final List<SqlType> types;
  private final KeyEncoder encoder;
  private final KeyIndex index;
  private final Reservation reservation;
  private BatchBuilder keys;

  GroupTable(List<SqlType> types, QueryMemory memory) {
    this.types = types;
    encoder = new KeyEncoder(types, memory);
    index = new KeyIndex(encoder.width(), memory);
    reservation = memory.reservation();
    keys = new BatchBuilder(types);
  }

  List<SqlType> types() {
    return types;
  }

  int size() {
    return index.size();
  }

  /** Prepares for about this many groups. */
  void expect(int groups) {
    index.expect(groups);
  }

  /** The group of each row. */
  int[] add(Batch rows, Scratch scratch) {
    return add(rows, scratch.ints(rows.size()), scratch);
  }

  /** The same; {@code firsts} gets the rows that began new groups, as many as the size grows by. */
  int[] add(Batch rows, int[] firsts, Scratch scratch) {
    int[] groups = scratch.ints(rows.size());
    int before = size();
    index.add(encoder.encode(rows, scratch), rows.size(), groups, firsts, scratch);
    int added = size() - before;
    if (added > 0) {
      keys.add(added == rows.size() ? rows : rows.take(firsts, added, scratch), scratch);
      reservation.coverGrowth(keys.retainedBytes());
    }
    return groups;
  }

  /** The keys by group. */
  Batch keys() {
    return keys.build();
  }

  /** Frees what only adding needs. */
  void seal() {
    encoder.release();
    index.release();
    reservation.set(keys.retainedBytes());
  }

  void release() {
    keys = new BatchBuilder(types);
    seal();
  }
}
