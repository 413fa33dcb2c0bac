package dev.gannet.benchmarks.writes;

import dev.gannet.benchmarks.race.Engine;
import dev.gannet.benchmarks.tpch.Table;
import dev.gannet.benchmarks.tpch.TpchData;
import dev.gannet.benchmarks.tpch.TpchFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Runs the parts of the benchmark in a schema of their own, which it drops at the end.
 *
 * @param scale TPC-H's, for the delete and the merge
 * @param commits single-row INSERTs; the runs with a key and for history make a tenth as many
 * @param scratch an empty directory for text files
 * @param report is given each result as a line
 */
public record WritesBenchmark(
    Connector connector, double scale, int commits, Path scratch, Consumer<String> report) {
  /** Opens a connection to the server. */
  public interface Connector {
    Connection connect() throws SQLException;
  }

  /** What can be measured. */
  public enum Part {
    INSERT,
    HISTORY,
    DELETE,
    MERGE
  }

  public void run(Set<Part> parts) throws SQLException, IOException {
    generate(parts);
    String schema = "bench_writes_" + Long.toHexString(System.currentTimeMillis());
    Connector inSchema =
        () -> {
          Connection connection = connector.connect();
          new Engine("Gannet", connection)
              .execute("SET search_path = " + schema + "; SET result_cache = off");
          return connection;
        };
    try (Connection connection = inSchema.connect()) {
      Engine server = new Engine("Gannet", connection);
      server.execute("CREATE SCHEMA " + schema);
      try {
        for (Part part : EnumSet.copyOf(parts)) {
          measure(part, new SmallCommits(inSchema, server), server).forEach(report);
        }
      } finally {
        server.execute("DROP SCHEMA " + schema + " CASCADE");
      }
    }
  }

  private List<String> measure(Part part, SmallCommits small, Engine server)
      throws SQLException, IOException {
    return switch (part) {
      case INSERT ->
          Stream.concat(
                  small.throughput("events", false, commits).stream(),
                  small.throughput("keyed", true, commits / 10).stream())
              .toList();
      case HISTORY -> small.history(commits / 10);
      case DELETE -> new BulkChanges(server, scale, new TpchFiles(scratch)).delete();
      case MERGE -> new BulkChanges(server, scale, new TpchFiles(scratch)).merge();
    };
  }

  private void generate(Set<Part> parts) throws IOException {
    TpchData data = new TpchData(scale, (_, _) -> {});
    if (parts.contains(Part.DELETE)) {
      new TpchFiles(scratch).write(data, Table.LINEITEM);
    }
    if (parts.contains(Part.MERGE)) {
      new TpchFiles(scratch).write(data, Table.ORDERS);
    }
  }
}
