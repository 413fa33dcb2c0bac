package dev.gannet.deploy.command;

import static java.util.Objects.requireNonNull;

import dev.gannet.benchmarks.writes.WritesBenchmark;
import dev.gannet.deploy.Standalone;
import dev.gannet.deploy.WarehouseConfig;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(
    name = "writes",
    sortOptions = false,
    description = "Time single-row commits, and deleting and merging 1%% of a TPC-H table.")
final class WritesCommand implements Callable<Integer> {
  private static final int MIN_COMMITS = 100;

  @Spec @Nullable CommandSpec spec;

  @Option(
      names = "--scale",
      paramLabel = "N",
      converter = Converters.Scale.class,
      description = "TPC-H's scale factor (default: 1).")
  double scale = 1;

  @Option(
      names = "--commits",
      paramLabel = "N",
      description = "Single-row INSERTs (default: 100000).")
  int commits = 100_000;

  @Option(
      names = "--parts",
      paramLabel = "PART",
      split = ",",
      description = "Run only these: insert, history, delete, merge.")
  List<WritesBenchmark.Part> parts = new ArrayList<>();

  @Option(names = "--url", paramLabel = "URL", description = "Use this running server.")
  @Nullable String url;

  @Mixin final ServerOptions options = new ServerOptions();

  @Override
  public Integer call() throws IOException, SQLException {
    if (commits < MIN_COMMITS) {
      throw new ParameterException(
          requireNonNull(spec).commandLine(), "--commits must be at least " + MIN_COMMITS);
    }
    options.requireMemoryForGenerator();
    try (Cleanup cleanup = new Cleanup()) {
      Path scratch = cleanup.scratchDirectory();
      WarehouseConfig config = options.resolve(scratch.resolve("gannet"), 0);
      String server =
          url != null ? url : ServerUrl.of(cleanup.add(Standalone.start(config)).address()).jdbc();
      new WritesBenchmark(
              () -> ServerUrl.connect(server, config.listeners().password()),
              scale,
              commits,
              scratch,
              System.out::println)
          .run(parts.isEmpty() ? EnumSet.allOf(WritesBenchmark.Part.class) : Set.copyOf(parts));
    }
    return ExitCode.OK;
  }
}
