package dev.gannet.coordinator.compaction;

import dev.gannet.coordinator.session.Interrupts;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.metadata.CatalogObject;
import dev.gannet.metadata.Database;
import dev.gannet.metadata.LockWaiter;
import dev.gannet.metadata.MetadataService;
import dev.gannet.metadata.Schema;
import dev.gannet.metadata.Table;
import dev.gannet.metadata.Transaction;
import dev.gannet.resources.Grants;
import dev.gannet.resources.Periodic;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/**
 * Compacts the tables that this coordinator writes to, as it does and again once it has paused. Now
 * and then it looks at all tables, for what a coordinator that stopped has left undone.
 */
public final class AutoCompaction implements AutoCloseable {
  private static final Duration INTERVAL = Duration.ofMillis(100);
  private static final Duration PAUSE = Duration.ofSeconds(3);
  private static final Duration SURVEY_INTERVAL = Duration.ofHours(1);
  private static final Duration RETRY_INTERVAL = Duration.ofMinutes(1);

  private static final System.Logger LOGGER = System.getLogger(AutoCompaction.class.getName());

  private final MetadataService metadata;
  private final Compactor compactor;
  private final Supplier<Grants> grants;
  private final InstantSource clock;
  private final Interrupts interrupts = new Interrupts();

  /** When each table is next due, if it is not written to before. */
  private final Map<Integer, Instant> due = new HashMap<>();

  /** The tables whose last compaction failed. They are left alone until they are due. */
  private final Set<Integer> failing = new HashSet<>();

  private final Deque<Integer> unsurveyed = new ArrayDeque<>();
  private final Periodic thread;
  private Instant nextSurvey;

  /** Starts at once. */
  public AutoCompaction(
      MetadataService metadata, Compactor compactor, Supplier<Grants> grants, InstantSource clock) {
    this.metadata = metadata;
    this.compactor = compactor;
    this.grants = grants;
    this.clock = clock;
    nextSurvey = clock.instant().plus(PAUSE);
    thread = Periodic.start("compaction", INTERVAL, this::step);
  }

  private void step() {
    for (int table : metadata.takeChangedTables()) {
      if (!failing.contains(table)) {
        due.put(table, clock.instant().plus(PAUSE));
        compact(table, Effort.BUSY);
      }
    }
    Instant now = clock.instant();
    for (int table :
        due.entrySet().stream()
            .filter(entry -> entry.getValue().isBefore(now))
            .map(Map.Entry::getKey)
            .toList()) {
      due.remove(table);
      compact(table, Effort.QUIET);
    }
    if (now.isAfter(nextSurvey) && unsurveyed.isEmpty()) {
      unsurveyed.addAll(allTables());
      nextSurvey = now.plus(SURVEY_INTERVAL);
    }
    // One at a time, so that a survey of many tables holds up no busy one.
    Optional.ofNullable(unsurveyed.poll())
        .filter(table -> !due.containsKey(table))
        .ifPresent(table -> compact(table, Effort.QUIET));
  }

  private List<Integer> allTables() {
    try (Transaction catalog = metadata.begin()) {
      return catalog.children(CatalogObject.CLUSTER, Database.class).stream()
          .flatMap(database -> catalog.children(database.oid(), Schema.class).stream())
          .flatMap(schema -> catalog.children(schema.oid(), Table.class).stream())
          .map(Table::oid)
          .toList();
    }
  }

  private void compact(int table, Effort effort) {
    interrupts.check();
    try {
      compactor.compact(
          table, effort, new Compactor.Client(grants.get(), LockWaiter.PATIENT, interrupts));
      failing.remove(table);
    } catch (SqlError e) {
      interrupts.check();
      due.put(table, clock.instant().plus(RETRY_INTERVAL));
      if (failing.add(table)) {
        LOGGER.log(
            System.Logger.Level.WARNING,
            "could not compact relation " + table + ": " + e.getMessage());
      }
    }
  }

  @Override
  public void close() {
    interrupts.terminate(SqlError.of(SqlState.ADMIN_SHUTDOWN, "the coordinator is stopping"));
    thread.close();
  }
}
