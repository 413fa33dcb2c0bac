package dev.gannet.deploy.simulation;

import com.google.common.base.Stopwatch;
import com.google.common.base.Verify;
import dev.gannet.core.control.NodeId;
import dev.gannet.metadata.Transaction;
import dev.gannet.resources.Demand;
import dev.gannet.resources.Grant;
import dev.gannet.resources.Grants;
import dev.gannet.resources.admission.QueueLimits;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Measures the resource manager at one size of warehouse. */
public record ManagerBenchmark(Supplier<Transaction> catalog, int executors, Duration timeEach) {
  private static final long SPLIT_BYTES = 8 << 20;
  private static final int SMALL_SPLITS = 16;
  private static final int LARGE_SPLITS = 10_000;
  private static final int SPLITS_PER_EXECUTOR = 200;
  private static final double QUEUE_SHARE = 0.25;

  /** The figures by their labels, in the order for printing. */
  public Map<String, String> run() {
    Map<String, String> figures = new LinkedHashMap<>();
    try (SimulatedWarehouse warehouse = new SimulatedWarehouse(catalog)) {
      Stopwatch joining = Stopwatch.createStarted();
      warehouse.addExecutors(executors);
      figures.put("Registering all executors", joining.toString());
      figures.put("Grant, 1 split", micros(medianGrant(warehouse, 1)));
      figures.put(
          "Grant, %d splits".formatted(SMALL_SPLITS), micros(medianGrant(warehouse, SMALL_SPLITS)));
      figures.put(
          String.format(Locale.ROOT, "Grant, %,d splits", LARGE_SPLITS),
          micros(medianGrant(warehouse, LARGE_SPLITS)));
      admitUntilFull(warehouse, figures);
      Demand table = SimulatedWarehouse.scan(0, SPLITS_PER_EXECUTOR * executors, SPLIT_BYTES);
      List<NodeId> before = warehouse.owners(table);
      figures.put("Splits of one scan, most over mean", imbalance(before));
      warehouse.addExecutors(1);
      List<NodeId> after = warehouse.owners(table);
      long moved =
          IntStream.range(0, before.size())
              .filter(i -> !before.get(i).equals(after.get(i)))
              .count();
      figures.put(
          "Splits moved by one more executor",
          String.format(Locale.ROOT, "%.2f%%", 100.0 * moved / before.size()));
    }
    return figures;
  }

  /** Sizing, admission, the choice of executors, the place of every split, and the release. */
  private Duration medianGrant(SimulatedWarehouse warehouse, int splits) {
    Grants session = warehouse.session();
    List<Duration> times = new ArrayList<>();
    Stopwatch all = Stopwatch.createStarted();
    do {
      Demand demand = SimulatedWarehouse.scan((long) times.size() * splits, splits, SPLIT_BYTES);
      Stopwatch one = Stopwatch.createStarted();
      Grant grant = session.acquire(demand);
      long placed =
          demand.reads().stream().map(read -> grant.place(read.split())).distinct().count();
      session.release(grant);
      times.add(one.elapsed());
      Verify.verify(placed > 0);
    } while (all.elapsed().compareTo(timeEach) < 0);
    List<Duration> warm = times.stream().skip(times.size() / 2).sorted().toList();
    return warm.get(warm.size() / 2);
  }

  /** Small queries, each of a session of its own, until their queue makes one wait. */
  private void admitUntilFull(SimulatedWarehouse warehouse, Map<String, String> figures) {
    QueueLimits queue = SimulatedWarehouse.limits(QUEUE_SHARE);
    List<Runnable> releases = new ArrayList<>();
    List<NodeId> granted = new ArrayList<>();
    Stopwatch watch = Stopwatch.createStarted();
    try {
      while (true) {
        Grants session = warehouse.session(queue);
        Grant grant =
            session.acquire(
                SimulatedWarehouse.scan(
                    (long) releases.size() * SMALL_SPLITS, SMALL_SPLITS, SPLIT_BYTES));
        granted.addAll(grant.executors());
        releases.add(() -> session.release(grant));
      }
    } catch (SimulatedWarehouse.Queued full) {
      figures.put("Queries admitted at once", String.format(Locale.ROOT, "%,d", releases.size()));
      figures.put("Admitting them", watch.toString());
      figures.put("Their tasks, most over mean", imbalance(granted));
    }
    releases.forEach(Runnable::run);
  }

  private String imbalance(List<NodeId> assignments) {
    long most =
        Collections.max(
            assignments.stream()
                .collect(Collectors.groupingBy(Function.identity(), Collectors.counting()))
                .values());
    return String.format(Locale.ROOT, "%.2f", (double) most * executors / assignments.size());
  }

  private static String micros(Duration time) {
    return String.format(Locale.ROOT, "%,.1f μs", time.toNanos() / 1e3);
  }
}
