package dev.gannet.deploy.command;

import dev.gannet.benchmarks.race.DuckDb;
import dev.gannet.benchmarks.race.Engine;
import dev.gannet.benchmarks.race.Query;
import dev.gannet.benchmarks.race.Report;
import dev.gannet.benchmarks.tpcds.TpcdsBenchmark;
import dev.gannet.benchmarks.tpcds.TpcdsData;
import dev.gannet.benchmarks.tpcds.TpcdsQueries;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "tpcds",
    sortOptions = false,
    description = "Load TPC-DS and print the median time of each query, with no result cache.")
final class TpcdsCommand extends BenchCommand {
  @Option(
      names = "--queries",
      paramLabel = "N",
      split = ",",
      converter = Converters.TpcdsQueryNumber.class,
      description = "Run only these queries.")
  List<Integer> numbers = new ArrayList<>();

  @Option(
      names = "--files",
      paramLabel = "DIR",
      description = "Keep the generated rows here, and use those that an earlier run left.")
  @Nullable Path files;

  @Override
  String title() {
    return "TPC-DS";
  }

  @Override
  Report run(Engine server, Optional<DuckDb> peer, Path scratch) throws SQLException, IOException {
    List<Query> queries =
        numbers.isEmpty()
            ? TpcdsQueries.all(scale)
            : numbers.stream()
                .distinct()
                .flatMap(number -> TpcdsQueries.get(number, scale).stream())
                .toList();
    TpcdsBenchmark benchmark =
        new TpcdsBenchmark(
            TpcdsData.under(files == null ? scratch : files, scale),
            queries,
            warmups,
            passes,
            System.err::println);
    return peer.isEmpty()
        ? benchmark.runAlone(server)
        : benchmark.runAgainst(server, peer.get(), scratch.resolve("tables.duckdb"));
  }
}
