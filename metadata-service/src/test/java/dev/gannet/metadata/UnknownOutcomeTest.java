package dev.gannet.metadata;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.metadata.kv.KeyValueTransaction;
import dev.gannet.metadata.kv.RetryableFailure;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class UnknownOutcomeTest extends MetadataFixture {
  private Table table;

  @BeforeEach
  void create() {
    table = commit(service, t -> createTable(t, "t"));
    // Leases file ids, so that the next write to the store is the commit under test.
    change(service, t -> t.append(table, files("old")));
  }

  private static RetryableFailure unknown() {
    return new RetryableFailure(RetryableFailure.Reason.UNKNOWN_OUTCOME, "no reply");
  }

  @Test
  void aLostReplyDoesNotCommitTwice() {
    store.faults.add(
        real -> {
          real.commit();
          throw unknown();
        });
    change(service, t -> t.append(table, files("new")));
    assertThat(committedLocations(table)).containsExactly("old", "new");
  }

  @Test
  void aDelayedCommitIsRetriedAndCannotLandLater() {
    List<KeyValueTransaction> delayed = new ArrayList<>();
    store.faults.add(
        real -> {
          delayed.add(real);
          throw unknown();
        });
    change(service, t -> t.append(table, files("new")));
    assertThatThrownBy(delayed.getFirst()::commit).isInstanceOf(RetryableFailure.class);
    assertThat(committedLocations(table)).containsExactly("old", "new");
  }

  @Test
  void aCommitThatLandsWhileItIsBeingSettledCounts() {
    List<KeyValueTransaction> delayed = new ArrayList<>();
    store.faults.add(
        real -> {
          delayed.add(real);
          throw unknown();
        });
    store.faults.add(
        settling -> {
          delayed.getFirst().commit();
          return settling.commit();
        });
    change(service, t -> t.append(table, files("new")));
    assertThat(committedLocations(table)).containsExactly("old", "new");
  }

  @Test
  void filesAreDeletedOnlyWhenTheirCommitIsRuledOut() {
    String rolledBack;
    try (Transaction transaction = service.begin()) {
      rolledBack = upload(transaction);
    }
    String inDoubt;
    try (Transaction transaction = service.begin()) {
      inDoubt = upload(transaction);
      store.faults.add(
          real -> {
            real.close();
            throw unknown();
          });
      store.faults.add(
          settling -> {
            settling.close();
            throw SqlError.of(SqlState.IO_ERROR, "the store is down");
          });
      failure(SqlState.TRANSACTION_RESOLUTION_UNKNOWN, transaction::commit);
    }
    restart();
    assertThat(objects.readAll(rolledBack).join()).isEmpty();
    assertThat(objects.readAll(inDoubt).join()).isPresent();
  }

  private String upload(Transaction transaction) {
    String location = transaction.writePrefix(table) + "0.parquet";
    objects.create(location).finish().join();
    transaction.append(table, files(location));
    return location;
  }
}
