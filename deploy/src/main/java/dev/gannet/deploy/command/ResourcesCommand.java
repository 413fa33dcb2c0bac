package dev.gannet.deploy.command;

import dev.gannet.deploy.node.Parts;
import dev.gannet.deploy.simulation.ManagerBenchmark;
import dev.gannet.metadata.MetadataService;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;

@Command(
    name = "resources",
    sortOptions = false,
    description = "Time the resource manager and placement with simulated executors.")
final class ResourcesCommand implements Callable<Integer> {
  @Option(
      names = "--executors",
      paramLabel = "N",
      split = ",",
      converter = Converters.WarehouseSize.class,
      description = "The sizes of warehouse to measure (default: 10,100,1000).")
  List<Integer> sizes = List.of(10, 100, 1000);

  @Option(
      names = "--time",
      paramLabel = "TIME",
      converter = Converters.Time.class,
      description = "How long to repeat each kind of grant (default: 1s).")
  Duration time = Duration.ofSeconds(1);

  @Override
  public Integer call() throws IOException {
    try (Cleanup cleanup = new Cleanup()) {
      Path scratch = cleanup.scratchDirectory();
      Parts parts = new Parts();
      cleanup.add(parts::close);
      StoreOptions stores = new StoreOptions();
      MetadataService metadata =
          parts.add(
              MetadataService.open(
                  parts.add(stores.metadata(scratch).open()),
                  parts.add(stores.store(scratch).open()),
                  InstantSource.system()));
      // The first run is for the compiler.
      var _ = new ManagerBenchmark(metadata::begin, sizes.getFirst(), time).run();
      List<Map<String, String>> columns =
          sizes.stream()
              .map(size -> new ManagerBenchmark(metadata::begin, size, time).run())
              .toList();
      print("Executors", sizes.stream());
      columns
          .getFirst()
          .keySet()
          .forEach(label -> print(label, columns.stream().map(column -> column.get(label))));
    }
    return ExitCode.OK;
  }

  private static void print(String label, Stream<?> cells) {
    System.out.println(
        "%-36s".formatted(label)
            + cells.map(cell -> "%14s".formatted(cell)).collect(Collectors.joining()));
  }
}
