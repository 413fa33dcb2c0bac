package dev.gannet.benchmarks.writes;

import dev.gannet.benchmarks.race.Engine;
import java.io.IOException;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;

/** Single-row INSERTs, each a transaction of its own. */
record SmallCommits(WritesBenchmark.Connector connector, Engine server) {
  private static final int CLIENTS = 8;

  /** A plan is timed after every so many commits. */
  private static final int PLAN_INTERVAL = 10;

  /** The medians of a stretch of commits, in milliseconds. */
  private record Stretch(double commit, double planning) {}

  /** The rate of commits, and the files that they leave. */
  List<String> throughput(String table, boolean keyed, int commits)
      throws SQLException, IOException {
    create(table, keyed);
    double milliseconds = Measuring.milliseconds(() -> insertConcurrently(table, commits));
    String files =
        "SELECT count(*) FROM gannet.files WHERE schema_name = current_schema AND table_name = '"
            + table
            + "'";
    long before = Measuring.number(server, files);
    server.execute("VACUUM " + table);
    Measuring.expect(server, "SELECT count(DISTINCT id) FROM " + table, commits);
    Measuring.expect(server, "SELECT sum(id) FROM " + table, commits * (commits + 1L) / 2);
    return List.of(
        Measuring.line(
            "%,d INSERTs, %d clients%s".formatted(commits, CLIENTS, keyed ? ", primary key" : ""),
            "%,.0f commits a second",
            commits * 1000.0 / milliseconds),
        Measuring.line(
            "  files at the end, and after VACUUM",
            "%d, %d",
            before,
            Measuring.number(server, files)));
  }

  private void create(String table, boolean keyed) throws SQLException {
    server.execute(
        "CREATE TABLE %s (id bigint %s, amount numeric(12,2), note text)"
            .formatted(table, keyed ? "PRIMARY KEY" : "NOT NULL"));
  }

  private void insertConcurrently(String table, int commits) throws SQLException {
    AtomicInteger ids = new AtomicInteger();
    Callable<Boolean> client =
        () -> {
          try (Connection connection = connector.connect();
              PreparedStatement insert = prepare(connection, table)) {
            for (int id = ids.incrementAndGet(); id <= commits; id = ids.incrementAndGet()) {
              insert(insert, id);
            }
          }
          return true;
        };
    try (ExecutorService clients = Executors.newFixedThreadPool(CLIENTS)) {
      for (Future<Boolean> done : clients.invokeAll(Collections.nCopies(CLIENTS, client))) {
        done.get();
      }
    } catch (ExecutionException | InterruptedException e) {
      throw new SQLException("a client failed: " + e.getMessage(), e);
    }
  }

  private static PreparedStatement prepare(Connection connection, String table)
      throws SQLException {
    return connection.prepareStatement("INSERT INTO " + table + " VALUES (?, ?, ?)");
  }

  private static void insert(PreparedStatement insert, int id) throws SQLException {
    insert.setLong(1, id);
    insert.setBigDecimal(2, BigDecimal.valueOf(id % 100_000, 2));
    insert.setString(3, "event number " + id);
    insert.executeUpdate();
  }

  /** Commit and planning time in the first and in the last tenth of a table's commits. */
  List<String> history(int commits) throws SQLException, IOException {
    create("history", false);
    int tenth = commits / 10;
    try (PreparedStatement insert = prepare(server.connection(), "history")) {
      Stretch early = stretch(insert, 0, tenth);
      stretch(insert, tenth, commits - tenth);
      Stretch late = stretch(insert, commits - tenth, commits);
      Measuring.expect(server, "SELECT count(*) FROM history", commits);
      String label = " up to %,d and %,d commits".formatted(tenth, commits);
      return List.of(
          Measuring.line("Commit," + label, "%.2f ms, %.2f ms", early.commit(), late.commit()),
          Measuring.line(
              "Planning," + label, "%.2f ms, %.2f ms", early.planning(), late.planning()));
    }
  }

  private Stretch stretch(PreparedStatement insert, int from, int to)
      throws SQLException, IOException {
    List<Double> commits = new ArrayList<>();
    List<Double> plans = new ArrayList<>();
    for (int done = from; done < to; done++) {
      int id = done + 1;
      commits.add(Measuring.milliseconds(() -> insert(insert, id)));
      if ((done - from) % PLAN_INTERVAL == 0) {
        plans.add(
            Measuring.milliseconds(
                () ->
                    server.fetch("EXPLAIN SELECT sum(amount) FROM history WHERE id > " + id / 2)));
      }
    }
    return new Stretch(Measuring.median(commits), Measuring.median(plans));
  }
}
