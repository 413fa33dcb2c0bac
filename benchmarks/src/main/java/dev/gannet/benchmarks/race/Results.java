package dev.gannet.benchmarks.race;

import com.google.common.math.Quantiles;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/** The times and wrong answers of a race. */
public final class Results {
  private record Entry(Engine engine, Query query) {}

  private final Race race;
  private final Map<Entry, List<Double>> milliseconds = new HashMap<>();
  private final Map<Entry, String> mismatches = new LinkedHashMap<>();

  Results(Race race) {
    this.race = race;
  }

  void addTime(Engine engine, Query query, Duration time) {
    times(engine, query).add(time.toNanos() / 1e6);
  }

  void addMismatch(Engine engine, Query query, String mismatch) {
    mismatches.putIfAbsent(
        new Entry(engine, query), "%s on %s: %s".formatted(query.name(), engine.name(), mismatch));
  }

  /** One line for each query that an engine got wrong. */
  public List<String> mismatches() {
    return List.copyOf(mismatches.values());
  }

  /** A column of times per engine, then the first engine's time as a ratio of each other's. */
  public String table(Map<Engine, Duration> loadTimes) {
    List<String> heading = new ArrayList<>(List.of("ms"));
    race.engines().forEach(engine -> heading.add(engine.name()));
    race.engines().stream().skip(1).forEach(peer -> heading.add("vs " + peer.name()));
    List<List<String>> rows = new ArrayList<>(List.of(heading));
    race.queries().forEach(query -> rows.add(row(query.name(), engine -> median(engine, query))));
    rows.add(row("total", this::total));
    rows.add(row("first pass", engine -> sum(query -> times(engine, query).getFirst())));
    rows.add(row("load", engine -> loadTimes.getOrDefault(engine, Duration.ZERO).toNanos() / 1e6));
    return align(rows);
  }

  /** The sum of an engine's medians, in milliseconds. */
  public double total(Engine engine) {
    return sum(query -> median(engine, query));
  }

  private List<String> row(String label, ToDoubleFunction<Engine> time) {
    double[] times = race.engines().stream().mapToDouble(time).toArray();
    List<String> cells = new ArrayList<>(List.of(label));
    Arrays.stream(times).forEach(value -> cells.add(number("%.1f", value)));
    Arrays.stream(times).skip(1).forEach(peer -> cells.add(number("%.2fx", times[0] / peer)));
    return cells;
  }

  private static String number(String format, double value) {
    return value > 0 && Double.isFinite(value) ? String.format(Locale.ROOT, format, value) : "-";
  }

  private static String align(List<List<String>> rows) {
    StringBuilder text = new StringBuilder();
    for (List<String> row : rows) {
      text.append(String.format("%-10s", row.getFirst()));
      for (int column = 1; column < row.size(); column++) {
        int width = Math.max(9, rows.getFirst().get(column).length()) + 2;
        text.append(" ".repeat(Math.max(1, width - row.get(column).length())))
            .append(row.get(column));
      }
      text.append('\n');
    }
    return text.toString();
  }

  private double sum(ToDoubleFunction<Query> time) {
    return race.queries().stream().mapToDouble(time).sum();
  }

  private double median(Engine engine, Query query) {
    List<Double> times = times(engine, query);
    return Quantiles.median().compute(times.subList(race.warmups(), times.size()));
  }

  private List<Double> times(Engine engine, Query query) {
    return milliseconds.computeIfAbsent(new Entry(engine, query), _ -> new ArrayList<>());
  }
}
