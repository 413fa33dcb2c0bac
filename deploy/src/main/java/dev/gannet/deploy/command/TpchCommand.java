package dev.gannet.deploy.command;

import dev.gannet.benchmarks.race.DuckDb;
import dev.gannet.benchmarks.race.Engine;
import dev.gannet.benchmarks.race.Query;
import dev.gannet.benchmarks.race.Report;
import dev.gannet.benchmarks.tpch.TpchBenchmark;
import dev.gannet.benchmarks.tpch.TpchQueries;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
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

  @Override
  String title() {
    return "TPC-H";
  }

  @Override
  Report run(Engine server, Optional<DuckDb> peer, Path scratch) throws SQLException, IOException {
    List<Query> queries =
        numbers.isEmpty()
            ? TpchQueries.all(scale)
            : numbers.stream().distinct().map(number -> TpchQueries.get(number, scale)).toList();
    TpchBenchmark benchmark =
        new TpchBenchmark(scale, queries, warmups, passes, refresh, scratch, System.err::println);
    return peer.isEmpty() ? benchmark.runAlone(server) : benchmark.runAgainst(server, peer.get());
  }
}
