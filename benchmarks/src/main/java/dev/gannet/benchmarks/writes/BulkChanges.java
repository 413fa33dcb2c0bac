package dev.gannet.benchmarks.writes;

import dev.gannet.benchmarks.race.Engine;
import dev.gannet.benchmarks.tpch.Table;
import dev.gannet.benchmarks.tpch.TpchFiles;
import dev.gannet.benchmarks.tpch.TpchLoader;
import dev.gannet.benchmarks.tpch.TpchQueries;
import java.io.IOException;
import java.nio.file.Files;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Changes to a hundredth of a TPC-H table. */
record BulkChanges(Engine server, double scale, TpchFiles files) {
  private static final int WARMUPS = 10;
  private static final int PASSES = 30;

  /** For each kind of MERGE. The first is a warm-up. */
  private static final int MERGE_ROUNDS = 4;

  /** Times Q1 on lineitem and on a clone that has lost rows all over, in turns. */
  List<String> delete() throws SQLException, IOException {
    server.execute(Table.LINEITEM.createSql());
    load(Table.LINEITEM);
    server.execute("CREATE TABLE thinned CLONE lineitem");
    long rows = Measuring.number(server, "SELECT count(*) FROM lineitem");
    long doomed =
        Measuring.number(server, "SELECT count(*) FROM lineitem WHERE l_partkey % 100 = 0");
    double deleting =
        Measuring.milliseconds(
            () -> server.execute("DELETE FROM thinned WHERE l_partkey % 100 = 0"));
    Measuring.expect(server, "SELECT count(*) FROM thinned", rows - doomed);
    String query = TpchQueries.get(1, scale).sql();
    List<Double> whole = new ArrayList<>();
    List<Double> thinned = new ArrayList<>();
    for (int pass = 0; pass < WARMUPS + PASSES; pass++) {
      whole.add(Measuring.milliseconds(() -> server.fetch(query)));
      thinned.add(Measuring.milliseconds(() -> server.fetch(query.replace("lineitem", "thinned"))));
    }
    double before = Measuring.median(whole.subList(WARMUPS, whole.size()));
    double after = Measuring.median(thinned.subList(WARMUPS, thinned.size()));
    return List.of(
        Measuring.line("DELETE of %,d of %,d rows".formatted(doomed, rows), "%.0f ms", deleting),
        Measuring.line(
            "  Q1 without and with the deletes",
            "%.1f ms, %.1f ms: %+.0f%%",
            before,
            after,
            100 * (after / before - 1)));
  }

  /** Each round loads orders anew, so that its MERGE finds only the key in the cache. */
  List<String> merge() throws SQLException, IOException {
    List<String> columns = Table.ORDERS.columnNames();
    List<Double> loads = new ArrayList<>();
    List<Double> ofAll = new ArrayList<>();
    List<Double> ofTwo = new ArrayList<>();
    reload();
    stage();
    for (int round = 0; round < MERGE_ROUNDS; round++) {
      loads.add(reload());
      ofAll.add(mergeSetting(columns.subList(1, columns.size())));
      loads.add(reload());
      ofTwo.add(mergeSetting(List.of("o_totalprice", "o_comment")));
    }
    double load = Measuring.median(loads);
    double all = Measuring.median(ofAll.subList(1, MERGE_ROUNDS));
    double two = Measuring.median(ofTwo.subList(1, MERGE_ROUNDS));
    String label =
        "  MERGE of %,d rows, setting "
            .formatted(Measuring.number(server, "SELECT count(*) FROM changes"));
    return List.of(
        Measuring.line("COPY of orders, primary key", "%.0f ms", load),
        Measuring.line(label + "all columns", "%.0f ms: %.0f%% of the load", all, 100 * all / load),
        Measuring.line(
            label + "two columns", "%.0f ms: %.0f%% of the load", two, 100 * two / load));
  }

  private double reload() throws SQLException, IOException {
    server.execute("DROP TABLE IF EXISTS orders");
    server.execute(Table.ORDERS.createSql().replaceFirst("NOT NULL", "PRIMARY KEY"));
    return Measuring.milliseconds(() -> load(Table.ORDERS));
  }

  private double mergeSetting(List<String> assigned) throws SQLException, IOException {
    String sql =
        "MERGE INTO orders o USING changes c ON o.o_orderkey = c.o_orderkey WHEN MATCHED THEN UPDATE SET %s WHEN NOT MATCHED THEN INSERT VALUES (%s)"
            .formatted(
                assigned.stream()
                    .map(name -> name + " = c." + name)
                    .collect(Collectors.joining(", ")),
                String.join(", ", Table.ORDERS.columnNames()));
    long rows = Measuring.number(server, "SELECT count(*) FROM orders");
    double milliseconds = Measuring.milliseconds(() -> server.execute(sql));
    Measuring.expect(
        server,
        "SELECT count(*) FROM orders",
        rows + Measuring.number(server, "SELECT count(*) FROM changes WHERE o_comment = 'new'"));
    Measuring.expect(
        server,
        "SELECT count(*) FROM orders WHERE o_comment IN ('new', 'changed')",
        Measuring.number(server, "SELECT count(*) FROM changes"));
    return milliseconds;
  }

  /**
   * TPC-H leaves gaps in its order keys, so the new rows lie among the old, and no file is pruned.
   */
  private void stage() throws SQLException {
    server.execute(Table.ORDERS.createSql().replaceFirst("orders", "changes"));
    String rest =
        "o_custkey, o_orderstatus, o_totalprice + 1, o_orderdate, o_orderpriority, o_clerk,"
            + " o_shippriority";
    server.execute(
        "INSERT INTO changes SELECT o_orderkey, "
            + rest
            + ", 'changed' FROM orders WHERE o_orderkey % 199 = 0");
    server.execute(
        "INSERT INTO changes SELECT o_orderkey + 8, "
            + rest
            + ", 'new' FROM orders WHERE o_orderkey % 199 = 100");
  }

  private void load(Table table) throws SQLException, IOException {
    new TpchLoader(server.connection(), scale)
        .copy(table, (_, out) -> Files.copy(files.text(table), out));
  }
}
