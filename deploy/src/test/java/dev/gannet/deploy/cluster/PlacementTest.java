package dev.gannet.deploy.cluster;

import static dev.gannet.deploy.simulation.SimulatedWarehouse.scan;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import dev.gannet.core.control.NodeId;
import dev.gannet.deploy.node.Parts;
import dev.gannet.deploy.simulation.ManagerBenchmark;
import dev.gannet.deploy.simulation.SimulatedWarehouse;
import dev.gannet.metadata.MetadataLocation;
import dev.gannet.metadata.MetadataService;
import dev.gannet.objectstore.StoreLocation;
import dev.gannet.resources.Demand;
import dev.gannet.resources.Grant;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Sizing and placement, through the resource manager's own grants. */
class PlacementTest {
  private final Parts parts = new Parts();
  private MetadataService metadata;
  private SimulatedWarehouse warehouse;

  @BeforeEach
  void start(@TempDir Path data) {
    metadata =
        parts.add(
            MetadataService.open(
                parts.add(new MetadataLocation.Sqlite(data.resolve("db")).open()),
                parts.add(new StoreLocation.Directory(data.resolve("store")).open()),
                InstantSource.system()));
    warehouse = parts.add(new SimulatedWarehouse(metadata::begin));
    warehouse.addExecutors(3);
  }

  @AfterEach
  void stop() {
    parts.close();
  }

  private Grant grant(Demand demand) {
    return warehouse.session().acquire(demand);
  }

  @Test
  void sizesByBytesAndWork() {
    assertThat(grant(scan(0, 1, 50_000)).executors()).hasSize(1);
    assertThat(grant(scan(0, 1, 50_000)).reason()).isEqualTo("48 kB to read, about 0 rows of work");
    assertThat(grant(scan(0, 48, 1 << 20)).executors()).hasSize(2);
    assertThat(grant(new Demand(List.of(), 1e30, false, Demand.AUTOMATIC)).executors())
        .hasSize(3)
        .doesNotHaveDuplicates();
    assertThat(grant(new Demand(List.of(), 0, true, Demand.AUTOMATIC)).executors()).hasSize(3);
    assertThat(grant(new Demand(List.of(), 0, false, 9)).reason())
        .isEqualTo("executors is set to 9, but the warehouse has 3");
  }

  @Test
  void aSmallQueryGoesToTheOwnerOfItsData() {
    for (int split = 0; split < 20; split++) {
      Demand lookUp = scan(split, 1, 10);
      assertThat(grant(lookUp).executors()).isEqualTo(warehouse.owners(lookUp));
    }
  }

  @Test
  void equalOwnersShareTheQueries() {
    warehouse.addExecutors(17);
    Multiset<NodeId> tasks = HashMultiset.create();
    for (int query = 0; query < 2_000; query++) {
      tasks.addAll(warehouse.session().preview(scan(query * 4L, 4, 1)).executors());
    }
    assertThat(tasks.entrySet())
        .hasSize(20)
        .allMatch(executor -> executor.getCount() > 65 && executor.getCount() < 135);
  }

  @Test
  void queriesThatReadNothingTakeTurns() {
    assertThat(Stream.generate(() -> grant(scan(0, 0, 0)).executors()).limit(3))
        .doesNotHaveDuplicates();
  }

  @Test
  void aFourthExecutorTakesAQuarterAndNothingElseMoves() {
    Demand table = scan(0, 8_000, 1);
    List<NodeId> before = warehouse.owners(table);
    warehouse.addExecutors(1);
    List<NodeId> after = warehouse.owners(table);
    assertThat(
            IntStream.range(0, before.size())
                .filter(i -> !before.get(i).equals(after.get(i)))
                .mapToObj(after::get))
        .hasSizeBetween(1_850, 2_150)
        .containsOnly(new NodeId("executor-3"));
    assertThat(HashMultiset.create(after).entrySet())
        .hasSize(4)
        .allMatch(owner -> owner.getCount() > 1_850 && owner.getCount() < 2_150);
  }

  @Test
  void theBenchmarkFillsAQuarterOfTenExecutors() {
    // They have 640 segments, and a query takes four until the last few are left.
    assertThat(new ManagerBenchmark(metadata::begin, 10, Duration.ofMillis(1)).run())
        .containsEntry("Queries admitted at once", "162");
  }
}
