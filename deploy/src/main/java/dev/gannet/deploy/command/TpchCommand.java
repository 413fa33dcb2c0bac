package dev.gannet.deploy.command;

import static java.util.Objects.requireNonNullElse;

import dev.gannet.benchmarks.race.DuckDb;
import dev.gannet.benchmarks.race.Engine;
import dev.gannet.benchmarks.race.Query;
import dev.gannet.benchmarks.race.Report;
import dev.gannet.benchmarks.race.Throughput;
import dev.gannet.benchmarks.tpch.TpchBenchmark;
import dev.gannet.benchmarks.tpch.TpchQueries;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "tpch",
    sortOptions = false,
    description = "Load TPC-H and print the median time of each query, with no result cache.")
final class TpchCommand extends BenchCommand {
  @Option(
      names = "--queries",
      paramLabel = "N",
      split = ",",
      converter = Converters.TpchQueryNumber.class,
      description = "Run only these queries.")
  List<Integer> numbers = new ArrayList<>();

  @Option(
      names = "--refresh",
      description =
          "Then time the refresh functions RF1 and RF2, in two pairs of which the second undoes the"
              + " first.")
  boolean refresh;

  @Option(
      names = "--streams",
      paramLabel = "N",
      converter = Converters.Streams.class,
      description =
          "Then time so many clients at once, each running the queries in its own order (default: 2"
              + " with --url, else 0).")
  @Nullable Integer streams;

  @Override
  String title() {
    return "TPC-H";
  }

  @Override
  Report run(Engine server, Optional<DuckDb> peer, Path scratch) throws SQLException, IOException {
    TpchBenchmark benchmark =
        new TpchBenchmark(scale, queries(), warmups, passes, refresh, scratch, System.err::println);
    return peer.isEmpty() ? benchmark.runAlone(server) : benchmark.runAgainst(server, peer.get());
  }

  @Override
  Report withStreams(Report alone, Engine server, Callable<Connection> clients)
      throws SQLException, InterruptedException {
    int count = requireNonNullElse(streams, url == null ? 0 : 2);
    if (count == 0) {
      return alone;
    }
    System.err.println("Running " + count + " streams");
    Report together = new Throughput(queries(), count, clients).run(server);
    return new Report(
        alone.table() + "\n" + together.table(),
        Stream.concat(alone.mismatches().stream(), together.mismatches().stream()).toList());
  }

  private List<Query> queries() {
    return numbers.isEmpty()
        ? TpchQueries.all(scale)
        : numbers.stream().distinct().map(number -> TpchQueries.get(number, scale)).toList();
  }
}
