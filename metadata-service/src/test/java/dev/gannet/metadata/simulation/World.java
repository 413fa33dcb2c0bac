package dev.gannet.metadata.simulation;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.metadata.layout.KeySpace;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.SortedMap;
import java.util.SplittableRandom;
import java.util.TreeMap;

/**
 * One run's stores, clock and model, and the checks that are made at the moment of a commit or a
 * deletion.
 */
final class World {
  /** What a client may be told when there are faults and races. */
  private static final Set<SqlState> EXPECTED =
      EnumSet.of(
          SqlState.SERIALIZATION_FAILURE,
          SqlState.IO_ERROR,
          SqlState.DISK_FULL,
          SqlState.TRANSACTION_RESOLUTION_UNKNOWN,
          SqlState.DUPLICATE_TABLE,
          SqlState.DUPLICATE_DATABASE,
          SqlState.UNDEFINED_TABLE,
          SqlState.INVALID_CATALOG_NAME,
          SqlState.INVALID_SCHEMA_NAME,
          SqlState.OBJECT_IN_USE);

  final Random random;
  final Scheduler scheduler;
  final MemoryStore store;
  final FaultyObjects.Bucket objects = new FaultyObjects.Bucket(this::deleted);
  final FaultyObjects.Bucket archive = new FaultyObjects.Bucket((_, _) -> {});
  final Model model;
  final Bug bug;
  final List<Client> open = new ArrayList<>();

  /** How often each thing happened. */
  final SortedMap<String, Long> counts = new TreeMap<>();

  private double faultRate;
  private long callsUntilCrash = -1;
  private boolean crashesOnlyAtWrites;
  private long lastNumber;
  private AssertionError violation;

  World(long seed, Bug bug) {
    this.bug = bug;
    // Neighbouring seeds would otherwise start with nearly the same numbers.
    random = new Random(new SplittableRandom(seed).nextLong());
    scheduler = new Scheduler(random);
    store = new MemoryStore(scheduler);
    model = new Model(scheduler);
  }

  void setFaultRate(double rate) {
    faultRate = rate;
  }

  /** Has the process that makes a certain call crash there. A negative number is none. */
  void crashAt(long call, boolean onlyAtWrites) {
    callsUntilCrash = call;
    crashesOnlyAtWrites = onlyAtWrites;
  }

  boolean isCrashPoint(boolean writes) {
    boolean reached = (writes || !crashesOnlyAtWrites) && callsUntilCrash-- == 0;
    if (reached) {
      count("crash");
    }
    return reached;
  }

  boolean strikes(String fault, double chance) {
    boolean strikes = faultRate > 0 && random.nextDouble() < chance * faultRate;
    if (strikes) {
      count(fault);
    }
    return strikes;
  }

  void count(String event) {
    counts.merge(event, 1L, Long::sum);
  }

  long newNumber() {
    return ++lastNumber;
  }

  <T> T pick(Collection<T> choices) {
    return List.copyOf(choices).get(random.nextInt(choices.size()));
  }

  boolean isAlive(long epoch) {
    return store.has(KeySpace.EPOCH.key(epoch));
  }

  /** Keeps the first failure. It does not throw, lest the product catch it. */
  void fail(String what, Throwable cause) {
    if (violation == null) {
      violation = new AssertionError(what + " (at version " + store.version() + ")", cause);
    }
  }

  void check(boolean condition, String otherwise) {
    if (!condition) {
      fail(otherwise, new Throwable());
    }
  }

  void checkEqual(Object seen, Object expected, String what) {
    if (!seen.equals(expected)) {
      fail(what + " is " + seen + " but should be " + expected, new Throwable());
    }
  }

  void expect(SqlError error) {
    if (!EXPECTED.contains(error.state())) {
      fail("unexpected error: " + error.getMessage(), error);
    }
  }

  Optional<AssertionError> violation() {
    return Optional.ofNullable(violation);
  }

  /** A SQL transaction has just landed; one without a client is the product's own. */
  void committed(Client client, Instant recorded) {
    count("commit");
    try {
      model.add(
          store.version(),
          recorded,
          client == null ? model.latest() : client.landOn(model.latest()));
    } catch (State.Clash clash) {
      fail(clash.getMessage(), clash);
    }
    check(
        model
            .latest()
            .files()
            .allMatch(file -> RowFiles.isInline(file) || objects.objects.containsKey(file)),
        "a committed file is missing");
  }

  private void deleted(Node by, String key) {
    count(by.client == null ? "collected object" : "rolled back object");
    check(!model.reaches(key), "a file that a table retains was deleted: " + key);
    check(
        open.stream().noneMatch(client -> client != by.client && client.needs(key)),
        "a file that an open transaction needs was deleted: " + key);
  }
}
