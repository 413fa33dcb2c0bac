package dev.gannet.resources;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gannet.core.control.Endpoint;
import dev.gannet.core.control.NodeId;
import dev.gannet.metadata.MetadataLocation;
import dev.gannet.metadata.cluster.Roster;
import dev.gannet.metadata.cluster.StoredRoster;
import dev.gannet.metadata.epoch.Epoch;
import dev.gannet.metadata.kv.KeyValueStore;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ElectionTest {
  private static final NodeId A = node("a");
  private static final NodeId B = node("b");

  private KeyValueStore store;
  private Epoch firstEpoch;
  private Election first;
  private Election second;

  private static NodeId node(String name) {
    return new NodeId(name, new Endpoint(name, 1), new Endpoint(name, 2));
  }

  @BeforeEach
  void enrol(@TempDir Path directory) {
    store = new MetadataLocation.Sqlite(directory.resolve("db")).open();
    firstEpoch = Epoch.start(store, 1);
    first = new Election(new StoredRoster(store, firstEpoch::id), A);
    second = new Election(new StoredRoster(store, Epoch.start(store, 1)::id), B);
  }

  @AfterEach
  void close() {
    store.close();
  }

  private NodeId holderAfterRounds(Runnable firstsRound, int reach, boolean reachable) {
    for (int i = 0; i <= Election.LEASE_ROUNDS + 1; i++) {
      firstsRound.run();
      second.round(reach, _ -> reachable);
    }
    return second.view().lease().holder();
  }

  @Test
  void aHolderKeepsTheRoleOnlyWhileItRenews() {
    assertThat(second.view().coordinators()).containsExactly(A, B);
    assertThat(second.view().seat()).isNotEqualTo(first.view().seat());
    assertThat(holderAfterRounds(() -> first.round(5, _ -> true), 5, true)).isEqualTo(A);
    assertThat(holderAfterRounds(() -> {}, 5, true)).isEqualTo(B);
    assertThat(first.round(5, _ -> true).lease())
        .extracting(Roster.Lease::holder, Roster.Lease::term)
        .containsExactly(B, 2L);
  }

  @Test
  void theRoleOfAnEndedEpochIsFreeAtOnce() {
    firstEpoch.end();
    Roster.View view = second.round(1, _ -> true);
    assertThat(view.lease().holder()).isEqualTo(B);
    assertThat(view.coordinators()).containsExactly(B);
  }

  @Test
  void theLargerSideOfAPartitionGetsTheRole() {
    assertThat(holderAfterRounds(() -> first.round(5, _ -> false), 2, false)).isEqualTo(A);
    assertThat(holderAfterRounds(() -> first.round(2, _ -> false), 5, false)).isEqualTo(B);
  }
}
