package dev.gannet.resources;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gannet.core.control.NodeId;
import dev.gannet.core.storage.Split;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ResourceManagerTest {
  private final ResourceManager manager = new ResourceManager();

  @BeforeEach
  void join() {
    IntStream.range(0, 4).forEach(i -> manager.join(new NodeId("executor-" + i)));
  }

  private static List<Demand.Read> reads(int splits, long bytesEach) {
    return IntStream.range(0, splits)
        .mapToObj(i -> new Demand.Read(new Split(i / 8, "f", 1, i % 8, 0, 1), bytesEach))
        .toList();
  }

  private Grant grant(List<Demand.Read> reads, double work) {
    return manager.grant(new Demand(reads, work, false, Demand.AUTOMATIC));
  }

  private Grant requested(int executors) {
    return manager.grant(new Demand(List.of(), 1, false, executors));
  }

  @Test
  void sizesByBytesAndWork() {
    assertThat(grant(reads(1, 50_000), 2).executors()).hasSize(1);
    assertThat(grant(reads(1, 50_000), 2).reason())
        .isEqualTo("48 kB to read, about 2 rows of work");
    assertThat(grant(reads(48, 1 << 20), 2).executors()).hasSize(2);
    assertThat(grant(reads(8, 1), 1e30).executors()).hasSize(4);
    assertThat(manager.grant(new Demand(List.of(), 0, true, Demand.AUTOMATIC)).executors())
        .hasSize(4);
  }

  @Test
  void theUsersCountIsCappedByWhatExists() {
    assertThat(requested(3).executors()).hasSize(3).doesNotHaveDuplicates();
    assertThat(requested(9).executors()).hasSize(4);
    assertThat(requested(9).reason()).isEqualTo("executors is set to 9, but the warehouse has 4");
    manager.executors().forEach(manager::leave);
    assertThatThrownBy(() -> requested(1)).hasMessage("no executor is running");
  }

  @Test
  void aSmallQueryGoesToTheOwnerOfItsData() {
    Grant all = requested(4);
    for (Demand.Read read : reads(20, 10)) {
      assertThat(grant(List.of(read), 1).executors()).containsExactly(all.place(read.split()));
    }
  }

  @Test
  void placementIsEvenAndMovesOnlyToANewExecutor() {
    Grant before = requested(4);
    NodeId newcomer = new NodeId("executor-4");
    manager.join(newcomer);
    Grant after = requested(5);
    Map<NodeId, Integer> counts = new HashMap<>();
    for (Demand.Read read : reads(5_000, 1)) {
      assertThat(after.place(read.split())).isIn(before.place(read.split()), newcomer);
      counts.merge(after.place(read.split()), 1, Integer::sum);
    }
    assertThat(counts.values()).hasSize(5).allMatch(count -> count > 900 && count < 1_100);
  }
}
