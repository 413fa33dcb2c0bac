package dev.gannet.deploy.command;

import com.google.common.math.Quantiles;
import dev.gannet.deploy.bench.BusThroughput;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;

@Command(
    name = "bus",
    sortOptions = false,
    description = "Print the forward bus's throughput beside a plain loopback socket's.")
final class BusCommand implements Callable<Integer> {
  private static final List<Integer> FRAME_BYTES = List.of(4 << 10, 64 << 10, 1 << 20);

  @Option(
      names = "--size",
      paramLabel = "SIZE",
      converter = Converters.Size.class,
      description = "What to send in each pass (default: 1GB).")
  long bytes = 1 << 30;

  @Option(
      names = "--passes",
      paramLabel = "N",
      converter = Converters.Passes.class,
      description = "Measured passes, after one to warm up (default: 3).")
  int passes = 3;

  @Override
  public Integer call() throws IOException {
    try (Cleanup cleanup = new Cleanup()) {
      Path scratch = cleanup.scratchDirectory();
      BusThroughput bus = new BusThroughput(scratch);
      cleanup.add(bus::close);
      System.out.printf("One stream, in MB/s: medians of %d passes%n%n%-24s", passes, "frames of");
      FRAME_BYTES.forEach(size -> System.out.printf("%10s", (size >> 10) + " kB"));
      for (BusThroughput.Way way : BusThroughput.Way.values()) {
        System.out.printf("%n%-24s", way);
        for (int size : FRAME_BYTES) {
          System.out.printf(Locale.ROOT, "%10.0f", median(bus, way, size) / 1e6);
        }
      }
      System.out.println();
    }
    return ExitCode.OK;
  }

  private double median(BusThroughput bus, BusThroughput.Way way, int frameBytes)
      throws IOException {
    List<Double> rates = new ArrayList<>();
    for (int pass = 0; pass <= passes; pass++) {
      rates.add(bus.measure(way, frameBytes, Math.max(1, bytes / frameBytes)));
    }
    return Quantiles.median().compute(rates.subList(1, rates.size()));
  }
}
