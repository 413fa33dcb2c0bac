package dev.gannet.metadata;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.metadata.epoch.Epochs;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LockTest extends RowsFixture {
  private static final int OTHER_OID = 99_999;

  private static LockWaiter waiter(Duration timeout) {
    return new LockWaiter() {
      @Override
      public Duration lockTimeout() {
        return timeout;
      }

      @Override
      public Duration deadlockTimeout() {
        return Duration.ofMillis(10);
      }
    };
  }

  /** Starts some work, and returns once so many locks in all are waited for. */
  private CompletableFuture<Void> blocked(int waiting, Runnable work) {
    CompletableFuture<Void> done =
        CompletableFuture.runAsync(work, task -> new Thread(task).start());
    while (other.locks().stream().filter(lock -> !lock.granted()).count() < waiting) {
      assertThat(done).isNotDone();
      LockSupport.parkNanos(1_000_000);
    }
    return done;
  }

  @Test
  void aLaterRequestQueuesBehindOneThatWaitsButAHolderPassesIt() {
    try (Transaction holder = service.begin();
        Transaction ddl = other.begin();
        Transaction late = service.begin()) {
      holder.lock(table.oid(), LockMode.ROW_EXCLUSIVE, true);
      CompletableFuture<Void> ddlLock =
          blocked(1, () -> ddl.lock(table.oid(), LockMode.ACCESS_EXCLUSIVE, true));
      assertThat(late.lock(table.oid(), LockMode.ROW_EXCLUSIVE, false)).isFalse();
      CompletableFuture<Void> lateLock =
          blocked(2, () -> late.lock(table.oid(), LockMode.ROW_EXCLUSIVE, true));
      assertThat(holder.lock(table.oid(), LockMode.UPDATE, false)).isTrue();
      insert(holder, 1);
      holder.commit();
      ddlLock.join();
      assertThat(lateLock).isNotDone();
      ddl.commit();
      lateLock.join();
    }
    assertThat(service.locks()).isEmpty();
  }

  @Test
  void anAppendWithoutALockPassesUpdatersAndWaitsForDdl() {
    try (Transaction holder = other.begin()) {
      holder.lock(table.oid(), LockMode.UPDATE, true);
      change(service, t -> insert(t, 1));
      Savepoint savepoint = holder.savepoint();
      holder.lock(table.oid(), LockMode.SHARE, true);
      CompletableFuture<Void> append = blocked(1, () -> change(service, t -> insert(t, 2)));
      assertThat(committed()).containsExactly(1L);
      holder.rollbackTo(savepoint);
      append.join();
      assertThat(service.locks()).map(TableLock::mode).containsExactly(LockMode.UPDATE);
    }
  }

  @Test
  void aWaitThatTimesOutLeavesTheQueue() {
    try (Transaction holder = other.begin();
        Transaction impatient = service.begin()) {
      holder.lock(table.oid(), LockMode.UPDATE, true);
      impatient.setWaiter(waiter(Duration.ofMillis(20)));
      failure(
          SqlState.LOCK_NOT_AVAILABLE, () -> impatient.lock(table.oid(), LockMode.FOR_SHARE, true));
      assertThat(service.locks()).hasSize(1);
    }
  }

  @Test
  void aDeadlockAcrossProcessesHasOneVictim() {
    List<Transaction> both = List.of(service.begin(), other.begin());
    List<Integer> oids = List.of(table.oid(), OTHER_OID);
    for (int i = 0; i < 2; i++) {
      both.get(i).setWaiter(waiter(Duration.ZERO));
      both.get(i).lock(oids.get(i), LockMode.UPDATE, true);
    }
    List<CompletableFuture<Throwable>> outcomes =
        IntStream.range(0, 2)
            .mapToObj(
                i ->
                    CompletableFuture.supplyAsync(
                        () -> {
                          try (Transaction transaction = both.get(i)) {
                            return catchThrowable(
                                () -> transaction.lock(oids.get(1 - i), LockMode.UPDATE, true));
                          }
                        },
                        task -> new Thread(task).start()))
            .toList();
    assertThat(outcomes.stream().map(CompletableFuture::join).filter(Objects::nonNull))
        .map(error -> ((SqlError) error).state())
        .containsExactly(SqlState.DEADLOCK_DETECTED);
  }

  @Test
  void aFencedProcessLosesItsLocksAndCannotCommit() {
    change(service, t -> insert(t, 1));
    try (Transaction frozen = other.begin()) {
      frozen.lock(table.oid(), LockMode.UPDATE, true);
      delete(frozen, _ -> true);
      insert(frozen, 2);
      CompletableFuture<Void> update =
          blocked(
              1,
              () ->
                  change(
                      service,
                      t -> {
                        t.lock(table.oid(), LockMode.UPDATE, true);
                        insert(t, 3);
                      }));
      long epoch = other.epoch();
      otherStore.run(
          transaction -> {
            Epochs.end(transaction, epoch);
            return epoch;
          });
      update.join();
      failure(SqlState.SERIALIZATION_FAILURE, frozen::commit);
    }
    assertThat(committed()).containsExactly(1L, 3L);
    assertThat(service.locks()).isEmpty();
  }
}
