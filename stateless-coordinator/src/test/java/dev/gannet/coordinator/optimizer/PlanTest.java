package dev.gannet.coordinator.optimizer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gannet.coordinator.explain.Explain;
import dev.gannet.coordinator.optimizer.physical.PlanChecker;
import dev.gannet.core.plan.Fragment;
import dev.gannet.core.storage.StoredColumn;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Compares the plans of queries on {@link Shop} with those in a file, where each is a comment, SQL,
 * {@code ----} and the plan. {@code -Dplans.record} rewrites the plans.
 */
class PlanTest {
  private static final String SEPARATOR = "\n----";
  private static final Pattern BLANK_LINE = Pattern.compile("\n\n");

  private final Shop shop = new Shop();

  @ParameterizedTest
  @CsvSource({"rewrites, 1", "subqueries, 1", "join_order, 1", "motions, 4"})
  void plansAreAsRecorded(String name, int executors) throws IOException {
    Path file = Path.of("src/test/resources/plans", name + ".plans");
    String recorded = Files.readString(file);
    String actual =
        BLANK_LINE
            .splitAsStream(recorded)
            .map(entry -> entry.substring(0, entry.indexOf(SEPARATOR)))
            .map(sql -> sql + SEPARATOR + "\n" + explain(sql, executors) + "\n")
            .collect(Collectors.joining("\n"));
    if (Boolean.getBoolean("plans.record")) {
      Files.writeString(file, actual);
    } else {
      assertThat(actual).isEqualToNormalizingNewlines(recorded);
    }
  }

  private String explain(String sql, int executors) {
    DistributedPlan plan = shop.plan(sql).distribute(executors, Destination.CLIENT);
    plan.slices().stream()
        .map(DistributedPlan.Slice::fragment)
        .map(Fragment::root)
        .forEach(PlanChecker::check);
    List<String> lines = Explain.lines(plan, Optional.empty());
    return String.join("\n", lines.subList(0, lines.size() - 1));
  }

  @Test
  void onlySmallPlansWithoutTablesStayOnTheCoordinator() {
    assertThat(site("SELECT * FROM generate_series(1, 10)"))
        .isEqualTo(DistributedPlan.Site.LOCAL_EXECUTOR);
    assertThat(site("SELECT * FROM generate_series(1, 100000000)"))
        .isEqualTo(DistributedPlan.Site.ONE_EXECUTOR);
    assertThat(site("SELECT * FROM regions")).isEqualTo(DistributedPlan.Site.ALL_EXECUTORS);
    assertThat(site("SELECT count(*) FROM regions")).isEqualTo(DistributedPlan.Site.LOCAL_EXECUTOR);
  }

  private DistributedPlan.Site site(String sql) {
    return shop.plan(sql).distribute(4, Destination.CLIENT).root().site();
  }

  @Test
  void scansTellTheDispatcherOnlyTheColumnsThatAreRead() {
    TableScan scan = shop.plan("SELECT customer FROM sales WHERE quantity > $1").scans().getFirst();
    assertThat(scan.columns())
        .extracting(StoredColumn::name)
        .containsExactly("customer", "quantity");
    assertThat(scan.filter().columns().stream()).containsExactly(1);
  }
}
