package dev.gannet.deploy.command;

import dev.gannet.benchmarks.tpch.Table;
import dev.gannet.benchmarks.tpch.TpchData;
import java.io.Console;
import java.util.Optional;

/** Redraws one line on a terminal. Anywhere else, it prints a line for each tenth of the work. */
final class ProgressBar implements TpchData.Progress {
  private static final int WIDTH = 40;

  private final boolean redraws =
      Optional.ofNullable(System.console()).filter(Console::isTerminal).isPresent();
  private int lastStep = -1;

  @Override
  public void update(Table table, double fraction) {
    int percent = (int) (100 * fraction);
    int step = redraws ? percent : percent / 10;
    if (step != lastStep) {
      lastStep = step;
      int filled = percent * WIDTH / 100;
      System.out.printf(
          "[%s%s] %3d%% %-8s%s",
          "#".repeat(filled),
          ".".repeat(WIDTH - filled),
          percent,
          table.sqlName(),
          redraws && percent < 100 ? "\r" : "\n");
      System.out.flush();
    }
  }
}
