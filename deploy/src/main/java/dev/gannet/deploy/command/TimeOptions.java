package dev.gannet.deploy.command;

import java.time.Duration;
import picocli.CommandLine.Option;

/** How patient the nodes of a cluster are. See {@link OptionDefaults}. */
final class TimeOptions implements OptionDefaults.Configurable {
  @Option(
      names = "--node-timeout",
      paramLabel = "TIME",
      converter = Converters.Time.class,
      description = "How long a node may be silent before it counts as dead (default: 10s).")
  Duration nodeTimeout = Duration.ofSeconds(10);

  @Option(
      names = "--drain-timeout",
      paramLabel = "TIME",
      converter = Converters.Time.class,
      description = "How long a node that is told to stop waits for its work (default: 5min).")
  Duration drainTimeout = Duration.ofMinutes(5);
}
