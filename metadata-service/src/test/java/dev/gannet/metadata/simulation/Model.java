package dev.gannet.metadata.simulation;

import com.google.common.collect.Comparators;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Every state that the cluster has had, and what retention promises about them. */
final class Model {
  /** Of every database. Tables may have a shorter one. */
  static final Duration RETENTION = Duration.ofSeconds(20);

  /** A commit with the time that it recorded, the time that it landed, and the state after it. */
  record Commit(long version, Instant recorded, Instant landed, State state) {}

  private final List<Commit> commits =
      new ArrayList<>(List.of(new Commit(0, Instant.MIN, Instant.MIN, State.EMPTY)));

  /**
   * Raising a retention brings nothing back, so only the shortest that a table has been given is a
   * promise.
   */
  private final Map<Integer, Duration> shortest = new HashMap<>();

  private final InstantSource clock;

  Model(InstantSource clock) {
    this.clock = clock;
  }

  void add(long version, Instant recorded, State state) {
    commits.add(new Commit(version, recorded, clock.instant(), state));
  }

  List<Commit> commits() {
    return commits;
  }

  State latest() {
    return commits.getLast().state();
  }

  State at(long version) {
    return commits.reversed().stream()
        .filter(commit -> commit.version() <= version)
        .findFirst()
        .orElseThrow()
        .state();
  }

  void shorten(int table, Duration retention) {
    shortest.merge(table, retention, Comparators::min);
  }

  Duration retention(int table) {
    return shortest.getOrDefault(table, RETENTION);
  }

  boolean isRetained(int table, Instant time) {
    return time.isAfter(clock.instant().minus(retention(table)));
  }

  /** Whether a table holds a file now, or did at a time that it retains. */
  boolean reaches(String file) {
    Instant superseded = Instant.MAX;
    for (Commit commit : commits.reversed()) {
      for (Map.Entry<Integer, State.Rows> table : commit.state().tables().entrySet()) {
        if (isRetained(table.getKey(), superseded)
            && table.getValue().files().containsValue(file)) {
          return true;
        }
      }
      superseded = commit.recorded();
    }
    return false;
  }

  /** Whether a version holds every commit that had landed at a time, and none that began later. */
  boolean isAsOf(long version, Instant time) {
    return commits.stream()
        .allMatch(
            commit ->
                commit.version() <= version
                    ? !commit.recorded().isAfter(time)
                    : commit.landed().isAfter(time));
  }

  /**
   * Whether a table of this name was dropped on its own by a version, stays dropped there, and is
   * retained.
   */
  boolean canUndrop(int database, String name, long version) {
    for (int i = commits.size() - 1; i > 0; i--) {
      Commit commit = commits.get(i);
      for (Map.Entry<Integer, State.Rows> table :
          commits.get(i - 1).state().in(database).entrySet()) {
        int oid = table.getKey();
        if (commit.version() <= version
            && table.getValue().name().equals(name)
            && isRetained(oid, commit.recorded())
            && commit.state().databases().containsKey(database)
            && commits.subList(i, commits.size()).stream()
                .noneMatch(later -> later.state().tables().containsKey(oid))) {
          return true;
        }
      }
    }
    return false;
  }
}
