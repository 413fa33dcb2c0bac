package dev.gannet.benchmarks.race;

import java.util.List;

/** The table of a race's times, and a line for each wrong answer. */
public record Report(String table, List<String> mismatches) {}
