package dev.gannet.deploy.sql;

import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** A way to run a test file. Every mode must give the same results. */
enum Mode {
  POSTGRES("simple"),
  ONE_EXECUTOR("simple", "SET executors = 1"),
  THREE_EXECUTORS("simple", "SET executors = 3"),
  TINY_BATCHES("simple", "SET executors = 3; SET batch_rows = 3; SET inline_writes = off"),
  CHECKPOINTS("simple", "SET executors = 3; SET checkpoints = on"),
  PREPARED("extendedCacheEverything");

  private final String queryMode;
  private final String setup;

  Mode(String queryMode) {
    this(queryMode, "");
  }

  Mode(String queryMode, String setup) {
    this.queryMode = queryMode;
    this.setup = setup;
  }

  /**
   * The modes that {@code -Dsql.modes} lists, or else all but those that have tests of their own.
   */
  static List<Mode> selectedForGannet() {
    String names = System.getProperty("sql.modes", "");
    return names.isEmpty()
        ? List.copyOf(EnumSet.complementOf(EnumSet.of(POSTGRES, CHECKPOINTS)))
        : Arrays.stream(names.toUpperCase(Locale.ROOT).split(",")).map(Mode::valueOf).toList();
  }

  /** Results stay in text, so that we compare the server's characters and not the driver's. */
  Map<String, String> driverOptions() {
    return Map.of(
        "preferQueryMode", queryMode,
        "prepareThreshold", "1",
        "preparedStatementCacheQueries", "0",
        "binaryTransfer", "false");
  }

  /** SQL to run before the file; may be empty. */
  String setup() {
    return setup;
  }
}
