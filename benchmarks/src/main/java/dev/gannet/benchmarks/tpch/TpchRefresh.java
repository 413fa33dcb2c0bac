package dev.gannet.benchmarks.tpch;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Stopwatch;
import dev.gannet.benchmarks.race.Engine;
import dev.gannet.benchmarks.race.ExpectedAnswer;
import dev.gannet.benchmarks.race.Query;
import dev.gannet.benchmarks.race.Report;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * TPC-H's refresh functions. RF1 inserts a thousandth as many orders as there are, with their line
 * items, and RF2 deletes as many; each is one transaction. A second pair undoes the first, so the
 * tables end as they were loaded.
 */
final class TpchRefresh {
  private static final int SHARE = 1000;

  /** TPC-H uses 8 of every 32 order keys, and leaves the next 8 to refreshes. */
  private static final int KEY_SHIFT = 8;

  private static final List<Table> TABLES = List.of(Table.ORDERS, Table.LINEITEM);

  private final double scale;

  /** The first rows of the tables, and the same rows under unused keys. */
  private final TpchFiles first;

  private final TpchFiles shifted;

  TpchRefresh(double scale, Path scratch) throws IOException {
    this.scale = scale;
    first = new TpchFiles(Files.createDirectory(scratch.resolve("first")));
    shifted = new TpchFiles(Files.createDirectory(scratch.resolve("shifted")));
    TpchData data = new TpchData(scale, (_, _) -> {});
    for (Table table : TABLES) {
      String text = new String(data.generate(table, 1, SHARE), UTF_8);
      Files.writeString(first.text(table), text);
      Files.write(
          shifted.text(table),
          text.lines()
              .map(line -> (key(line) + KEY_SHIFT) + line.substring(line.indexOf('|')))
              .toList());
    }
  }

  private static long key(String line) {
    return Long.parseLong(line.substring(0, line.indexOf('|')));
  }

  /**
   * Runs both pairs. After each, the queries' answers are compared with DuckDB's, if it takes part.
   */
  Report run(Engine server, Optional<Engine> duckDb, List<Query> queries)
      throws SQLException, IOException {
    StringBuilder times = new StringBuilder();
    List<String> mismatches = new ArrayList<>();
    for (int pair = 1; pair <= 2; pair++) {
      TpchFiles added = pair == 1 ? shifted : first;
      TpchFiles removed = pair == 1 ? first : shifted;
      Stopwatch watch = Stopwatch.createStarted();
      insert(server, added);
      long inserting = watch.elapsed().toMillis();
      delete(server, removed);
      times.append(
          "Refresh pair %d: RF1 %d ms, RF2 %d ms%n"
              .formatted(pair, inserting, watch.elapsed().toMillis() - inserting));
      if (duckDb.isPresent()) {
        for (Table table : TABLES) {
          added.copyInto(duckDb.get(), table);
        }
        delete(duckDb.get(), removed);
        compare(server, duckDb.get(), queries, pair, mismatches);
      }
    }
    return new Report(times.toString(), mismatches);
  }

  private static void compare(
      Engine server, Engine duckDb, List<Query> queries, int pair, List<String> mismatches)
      throws SQLException {
    for (Query query : queries) {
      ExpectedAnswer.of(query, duckDb)
          .mismatch(server.fetch(query.sql()))
          .ifPresent(
              mismatch ->
                  mismatches.add(
                      "%s on %s after refresh pair %d: %s"
                          .formatted(query.name(), server.name(), pair, mismatch)));
    }
  }

  private void insert(Engine server, TpchFiles rows) throws SQLException, IOException {
    server.execute("BEGIN");
    for (Table table : TABLES) {
      new TpchLoader(server.connection(), scale)
          .copy(table, (_, out) -> Files.copy(rows.text(table), out));
    }
    server.execute("COMMIT");
  }

  private static void delete(Engine engine, TpchFiles rows) throws SQLException, IOException {
    String keys =
        Files.readAllLines(rows.text(Table.ORDERS)).stream()
            .map(line -> Long.toString(key(line)))
            .collect(Collectors.joining(", "));
    engine.execute("BEGIN");
    for (Table table : TABLES) {
      engine.execute(
          "DELETE FROM %s WHERE %s IN (%s)"
              .formatted(table.sqlName(), table.columnNames().getFirst(), keys));
    }
    engine.execute("COMMIT");
  }
}
