package dev.gannet.metadata;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.storage.DataFile;
import dev.gannet.metadata.layout.Checkpoint;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.roaringbitmap.RoaringBitmap;

class RowChangesTest extends RowsFixture {
  @Test
  void deletesArePrivateUntilCommitAndOldSnapshotsKeepTheRows() {
    change(service, t -> insert(t, 1, 2, 3));
    try (Transaction old = other.begin();
        Transaction writer = service.begin()) {
      assertThat(values(old)).hasSize(3);
      insert(writer, 4, 5);
      delete(writer, value -> value % 2 == 0);
      assertThat(values(writer)).containsExactly(1L, 3L, 5L);
      assertThat(committed()).containsExactly(1L, 2L, 3L);
      writer.commit();
      assertThat(values(old)).containsExactly(1L, 2L, 3L);
    }
    restart();
    assertThat(committed()).containsExactly(1L, 3L, 5L);
  }

  @Test
  void ofTwoDeletesOfOneRowTheSecondFailsEvenAcrossACompaction() {
    change(service, t -> insert(t, 1, 2, 3, 4));
    try (Transaction loser = service.begin()) {
      delete(loser, value -> value == 4);
      insert(loser, 40);
      duringNextCommit(
          () -> {
            change(other, this::compactAll);
            change(other, t -> delete(t, value -> value == 4));
          });
      failure(SqlState.SERIALIZATION_FAILURE, loser::commit);
    }
    assertThat(committed()).containsExactly(1L, 2L, 3L);
  }

  @Test
  void aDeleteFollowsItsRowsThroughCompactionsAtAnyMoment() {
    change(service, t -> insert(t, 1, 2, 3, 4, 5, 6, 7));
    try (Transaction writer = service.begin()) {
      delete(writer, value -> value == 5);
      Savepoint savepoint = writer.savepoint();
      delete(writer, value -> value == 7);
      change(other, t -> delete(t, value -> value == 1));
      change(other, this::compactAll);
      writer.refreshSnapshot();
      assertThat(values(writer)).containsExactly(2L, 3L, 4L, 6L);
      writer.rollbackTo(savepoint);
      duringNextCommit(() -> change(other, this::compactAll));
      writer.commit();
    }
    assertThat(committed()).containsExactly(2L, 3L, 4L, 6L, 7L);
  }

  @Test
  void aCompactionRevivesNoRowAndLosesToAnotherOnly() {
    change(service, t -> insert(t, 1, 2));
    change(service, t -> insert(t, 3, 4, 5));
    try (Transaction first = service.begin();
        Transaction second = service.begin()) {
      compactAll(first);
      compactAll(second);
      change(other, t -> delete(t, value -> value <= 2));
      duringNextCommit(() -> change(other, t -> delete(t, value -> value == 5)));
      first.commit();
      failure(SqlState.SERIALIZATION_FAILURE, second::commit);
    }
    assertThat(committed()).containsExactly(3L, 4L);
  }

  private void addUniqueIndex() {
    table =
        commit(
            service,
            t ->
                t.replace(
                    table,
                    table
                        .edit()
                        .putPart(
                            new Index(
                                t.newOid(),
                                table.schema(),
                                "key",
                                table.oid(),
                                Index.BTREE,
                                true,
                                false,
                                List.of(Index.Key.of(1)),
                                List.of(),
                                null,
                                0))
                        .build()));
  }

  /** A few keys are known by their hashes, and many are not. */
  @Test
  void aKeyThatLandsDuringTheCommitIsFoundAmongFewOrMany() {
    addUniqueIndex();
    long first = 0;
    for (int own : List.of(1, 40)) {
      for (int others : List.of(1, 40)) {
        first += 100;
        long key = first;
        try (Transaction loser = service.begin()) {
          LongStream.range(0, own).forEach(i -> insertUnique(loser, key + i));
          duringNextCommit(
              () ->
                  change(
                      other,
                      t -> LongStream.range(0, others).forEach(i -> insertUnique(t, key - i))));
          failure(SqlState.UNIQUE_VIOLATION, loser::commit);
        }
      }
    }
    assertThat(committed()).hasSize(82).doesNotHaveDuplicates();
  }

  @Test
  void smallInsertsOfDifferentKeysDoNotConflict() {
    addUniqueIndex();
    try (Transaction transaction = service.begin()) {
      insertUnique(transaction, 1);
      duringNextCommit(() -> change(other, t -> insertUnique(t, 2)));
      duringNextCommit(
          () -> {
            throw new AssertionError("the commit was retried");
          });
      transaction.commit();
      store.faults.clear();
    }
    assertThat(committed()).containsExactly(2L, 1L);
  }

  @Test
  void racingWritersKeepKeysUniqueAndAllGetThrough() throws Exception {
    List<Future<?>> writers = new ArrayList<>();
    try (ExecutorService threads = Executors.newFixedThreadPool(6)) {
      for (int i = 0; i < 90; i++) {
        MetadataService through = i % 2 == 0 ? service : other;
        long key = i / 3;
        writers.add(
            threads.submit(
                () -> {
                  try {
                    change(through, t -> insertUnique(t, key));
                  } catch (SqlError e) {
                    assertThat(e.state()).isEqualTo(SqlState.UNIQUE_VIOLATION);
                  }
                }));
      }
    }
    for (Future<?> writer : writers) {
      writer.get();
    }
    assertThat(committed()).hasSize(30).doesNotHaveDuplicates();
    assertThat(service.locks()).isEmpty();
  }

  @Test
  void whatWasScannedOrReadSerializablyMayBeCompactedButNotChanged() {
    change(service, t -> insert(t, 1));
    Table copy = commit(service, t -> createTable(t, "copy"));
    List<Consumer<Transaction>> readers =
        List.of(
            t -> t.requireUnchanged(table),
            t -> {
              t.setIsolation(Isolation.SERIALIZABLE);
              values(t);
            });
    for (Consumer<Transaction> read : readers) {
      Consumer<Transaction> work = read.andThen(t -> t.append(copy, files("f")));
      duringNextCommit(() -> change(other, this::compactAll));
      change(service, work);
      duringNextCommit(() -> change(other, t -> insert(t, 2)));
      failure(SqlState.SERIALIZATION_FAILURE, () -> change(service, work));
    }
    assertThat(committedLocations(copy)).hasSize(2);
  }

  @Test
  void aHundredThousandFilesAreAddedDeletedFromAndCompactedByOneStatementEach() {
    int count = 100_000;
    change(
        service,
        t ->
            t.append(
                table,
                files(IntStream.range(0, count).mapToObj(i -> "f" + i).toArray(String[]::new))));
    change(
        service,
        t ->
            t.delete(
                table,
                t.contents(table).files().stream()
                    .collect(Collectors.toMap(StoredFile::id, _ -> RoaringBitmap.bitmapOf(1)))));
    assertThat(
            commit(other, t -> t.contents(table)).files().stream()
                .mapToLong(StoredFile::liveRows)
                .sum())
        .isEqualTo(2L * count);
    DataFile whole =
        new DataFile("whole", DataFile.Format.PARQUET, -1, 9, 0, List.of(2 * count), Map.of());
    change(service, t -> t.compact(table, t.contents(table).files(), List.of(whole)));
    assertThat(committedLocations(table)).containsExactly("whole");
    Checkpoint last =
        Checkpoint.at(
            store, table.storages().getFirst(), commit(other, t -> t.contents(table).version()));
    assertThat(last.segments()).map(Checkpoint.Segment::actions).containsExactly(1L);
  }

  @Test
  void manySmallWritesOfOneTransactionMakeFewFilesAndCanStillBeUndone() {
    try (Transaction transaction = service.begin()) {
      Savepoint halfWay = null;
      for (long value = 0; value < 3_000; value++) {
        halfWay = value == 1_500 ? transaction.savepoint() : halfWay;
        insert(transaction, value, -1);
        if (value % 100 == 99) {
          delete(transaction, negative -> negative < 0);
        }
        transaction.mergeSmallWrites();
      }
      assertThat(transaction.contents(table).files()).hasSizeLessThan(40);
      transaction.rollbackTo(halfWay);
      transaction.commit();
    }
    assertThat(committed()).isEqualTo(LongStream.range(0, 1_500).boxed().toList());
  }

  /** Overlapping writers with savepoints, and overlapping compactors, against sets of values. */
  @Test
  void randomInterleavingsAgreeWithAModel() {
    long seed = Long.getLong("seed", 1);
    Random random = new Random(seed);
    Set<Long> model = new HashSet<>();
    List<Actor> open = new ArrayList<>();
    AtomicLong next = new AtomicLong();
    for (int step = 0; step < (Boolean.getBoolean("long") ? 30_000 : 2_000); step++) {
      if (open.size() < 4) {
        open.add(new Actor(random.nextBoolean() ? service : other, model));
      }
      Actor actor = open.get(random.nextInt(open.size()));
      if (!actor.step(random, next, model)) {
        actor.transaction.close();
        open.remove(actor);
        assertThat(committed())
            .as("seed %d, step %d", seed, step)
            .containsExactlyInAnyOrderElementsOf(model);
      }
    }
    open.forEach(actor -> actor.transaction.close());
    restart();
    assertThat(committed()).containsExactlyInAnyOrderElementsOf(model);
  }

  private final class Actor {
    private record Saved(Savepoint savepoint, Set<Long> added, Set<Long> removed) {}

    final Transaction transaction;
    private Set<Long> seen;
    private Set<Long> added = new HashSet<>();
    private Set<Long> removed = new HashSet<>();
    private final List<Saved> saved = new ArrayList<>();
    private boolean compacts;

    Actor(MetadataService through, Set<Long> model) {
      transaction = through.begin();
      seen = Set.copyOf(model);
      check();
    }

    /** Says whether the transaction goes on. */
    boolean step(Random random, AtomicLong next, Set<Long> model) {
      int choice = compacts ? 0 : random.nextInt(10);
      boolean clashes = !model.containsAll(removed);
      switch (choice) {
        case 0, 1 -> {
          finish(model, clashes);
          return false;
        }
        case 2, 3 -> {
          long[] values =
              LongStream.generate(next::incrementAndGet).limit(1 + random.nextInt(4)).toArray();
          insert(transaction, values);
          Arrays.stream(values).forEach(added::add);
        }
        case 4, 5 -> {
          Set<Long> doomed =
              values(transaction).stream()
                  .filter(_ -> random.nextInt(12) == 0)
                  .collect(Collectors.toSet());
          delete(transaction, doomed::contains);
          doomed.stream().filter(value -> !added.remove(value)).forEach(removed::add);
        }
        case 6 ->
            saved.add(new Saved(transaction.savepoint(), Set.copyOf(added), Set.copyOf(removed)));
        case 7 -> rollBack(random);
        case 8 -> {
          transaction.refreshSnapshot();
          seen = Set.copyOf(model);
          if (clashes) {
            failure(SqlState.SERIALIZATION_FAILURE, this::check);
            return false;
          }
        }
        default -> startCompacting(random);
      }
      check();
      return true;
    }

    private void rollBack(Random random) {
      if (!saved.isEmpty()) {
        saved.subList(1 + random.nextInt(saved.size()), saved.size()).clear();
        transaction.rollbackTo(saved.getLast().savepoint());
        added = new HashSet<>(saved.getLast().added());
        removed = new HashSet<>(saved.getLast().removed());
      }
    }

    private void startCompacting(Random random) {
      List<StoredFile> inputs =
          transaction.contents(table).files().stream().filter(_ -> random.nextBoolean()).toList();
      if (transaction.changeCount() == 0 && !inputs.isEmpty()) {
        compact(transaction, inputs, 1 + random.nextInt(20));
        compacts = true;
      }
    }

    private void finish(Set<Long> model, boolean clashes) {
      if (clashes) {
        failure(SqlState.SERIALIZATION_FAILURE, transaction::commit);
        return;
      }
      try {
        transaction.commit();
      } catch (SqlError e) {
        assertThat(compacts).as("%s", e).isTrue();
        assertThat(e).hasMessageContaining("another transaction has compacted");
      }
      model.removeAll(removed);
      model.addAll(added);
    }

    private void check() {
      assertThat(values(transaction))
          .containsExactlyInAnyOrderElementsOf(
              Stream.concat(seen.stream().filter(value -> !removed.contains(value)), added.stream())
                  .toList());
    }
  }
}
