package dev.gannet.coordinator.session;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.metadata.Isolation;
import dev.gannet.metadata.LockWaiter;
import dev.gannet.metadata.Table;
import dev.gannet.metadata.Transaction;
import dev.gannet.metadata.Version;
import dev.gannet.pgwire.message.Severity;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A session's transaction, in PostgreSQL's states. Every statement runs in one: if no BEGIN has
 * opened a block, an implicit one lasts until {@link #finishImplicit}.
 */
public final class SessionTransaction {
  /** How far a transaction has come. */
  public enum State {
    NONE,
    IMPLICIT,
    /** Opened by BEGIN. */
    BLOCK,
    /** A block in which a statement has failed. Its changes since the last savepoint are gone. */
    FAILED
  }

  private final Supplier<Transaction> opener;
  private final Settings settings;
  private final Notices notices;
  private final Interrupts interrupts;
  private final Clock clock;
  private final DrawnValues drawn = new DrawnValues();
  private final TemporarySchema temporary = new TemporarySchema();
  private final Savepoints savepoints;
  private final List<LongConsumer> endListeners = new ArrayList<>();
  private final List<Consumer<Boolean>> outcomeListeners = new ArrayList<>();
  private State state = State.NONE;
  private boolean shared;
  private Instant start = Instant.EPOCH;
  private @Nullable Transaction metadata;

  /** Whether a statement has used a snapshot, which fixes the isolation level. */
  private boolean queried;

  private int changesBeforeStatement;
  private boolean appendedWithoutLock;
  private long statementsStarted;
  private boolean hasRunStatement;
  private @Nullable Runnable onlyStatement;

  SessionTransaction(
      Supplier<Transaction> opener,
      Settings settings,
      Notices notices,
      Interrupts interrupts,
      Clock clock) {
    this.opener = opener;
    this.settings = settings;
    this.notices = notices;
    this.interrupts = interrupts;
    this.clock = clock;
    savepoints = new Savepoints(settings);
  }

  public DrawnValues drawn() {
    return drawn;
  }

  public TemporarySchema temporary() {
    return temporary;
  }

  /** Drops the session's temporary objects, as a part of the transaction. */
  public void discardTemporary() {
    if (!temporary.name().isEmpty()) {
      temporary.discard(metadata());
    }
  }

  /** Comes after the session's last transaction. No interrupt stops it. */
  public void leave() {
    if (!temporary.name().isEmpty()) {
      try (Transaction last = opener.get()) {
        // The session's own waiter would give up at once if its client is lost.
        last.setWaiter(LockWaiter.PATIENT);
        temporary.discard(last);
        last.commit();
      }
    }
  }

  public State state() {
    return state;
  }

  /** Rises with each savepoint, so that what is made now can be told from what was made before. */
  public long subtransaction() {
    return savepoints.lastNumber();
  }

  /**
   * Adds what runs just before a transaction ends or rolls back to a savepoint. It must free what
   * was made in the {@link #subtransaction} that it is given, and in later ones.
   */
  public void onEnd(LongConsumer listener) {
    endListeners.add(listener);
  }

  /** Adds what runs once a transaction has ended, and is told whether it committed. */
  public void afterEnd(Consumer<Boolean> listener) {
    outcomeListeners.add(listener);
  }

  /** Comes before each statement. Under READ COMMITTED it lets the statement see all commits. */
  public void startStatement() {
    statementsStarted++;
    if (state == State.NONE) {
      state = State.IMPLICIT;
      start = clock.instant();
      hasRunStatement = false;
      settings.beginTransaction();
    } else if (metadata != null && (!queried || isolation() == Isolation.READ_COMMITTED)) {
      metadata.refreshSnapshot();
    }
    if (metadata != null) {
      metadata.mergeSmallWrites();
    }
    changesBeforeStatement = metadata == null ? 0 : metadata.changeCount();
  }

  /** Rises with each {@link #startStatement}. */
  public long statementsStarted() {
    return statementsStarted;
  }

  public boolean hasRunStatement() {
    return hasRunStatement;
  }

  /**
   * Notes that a statement has run, and how to bind and run it again if it was the first and
   * returned no rows.
   */
  public void ran(@Nullable Runnable again) {
    hasRunStatement = true;
    onlyStatement = again;
  }

  /** Notes that an implicit transaction holds several statements, which makes it like a block. */
  public void share() {
    shared = state != State.NONE;
  }

  /** The catalog and tables as this transaction sees them. */
  public Transaction metadata() {
    Transaction open = open();
    if (!queried) {
      queried = true;
      open.setIsolation(isolation());
    }
    return open;
  }

  /** Runs work that must leave the choice of the snapshot to a later statement, as LOCK does. */
  public void beforeSnapshot(Runnable work) {
    boolean before = queried;
    try {
      work.run();
    } finally {
      queried = before;
    }
  }

  private Transaction open() {
    if (state == State.NONE || state == State.FAILED) {
      throw SqlError.internal("no transaction is open");
    }
    if (metadata == null) {
      metadata = opener.get();
    }
    return metadata;
  }

  public Isolation isolation() {
    return switch (settings.value(SettingCatalog.ISOLATION)) {
      case "serializable" -> Isolation.SERIALIZABLE;
      case "repeatable read" -> Isolation.REPEATABLE_READ;
      default -> Isolation.READ_COMMITTED;
    };
  }

  /** Lets a statement see the work of those whom it has waited for. */
  void refreshAfterLock() {
    Transaction open = metadata();
    if (isolation() == Isolation.READ_COMMITTED) {
      Version bound = open.catalogVersion();
      open.refreshSnapshot();
      if (!open.catalogVersion().equals(bound) && open.changeCount() == changesBeforeStatement) {
        throw new StaleBinding();
      }
    }
  }

  void noteAppendWithoutLock() {
    appendedWithoutLock = true;
  }

  public void begin() {
    if (state == State.BLOCK) {
      warn(SqlState.ACTIVE_SQL_TRANSACTION, "there is already a transaction in progress");
    }
    state = State.BLOCK;
  }

  /**
   * Carries out COMMIT or ROLLBACK, and says whether it committed: a failed block is rolled back.
   *
   * @param chain whether a block with the same modes follows
   */
  public boolean finish(boolean commit, boolean chain) {
    if (state == State.IMPLICIT && chain) {
      throw outsideBlock((commit ? "COMMIT" : "ROLLBACK") + " AND CHAIN");
    } else if (state == State.IMPLICIT) {
      warn(SqlState.NO_ACTIVE_SQL_TRANSACTION, "there is no transaction in progress");
    }
    Map<String, String> modes = settings.transactionModes();
    boolean committing = commit && state != State.FAILED;
    end(committing);
    if (chain) {
      startStatement();
      begin();
      setModes(modes);
    }
    return committing;
  }

  private void setModes(Map<String, String> modes) {
    modes.forEach((name, value) -> settings.set(name, List.of(value), false));
  }

  /**
   * Commits, unless a block is open. If DDL has overtaken a statement that saved itself a lock, it
   * runs again with the lock, so the client sees what it would have seen by waiting.
   */
  public void finishImplicit() {
    if (state != State.IMPLICIT) {
      return;
    }
    Runnable again = appendedWithoutLock ? onlyStatement : null;
    try {
      end(true);
    } catch (SqlError e) {
      if (again == null
          || (e.state() != SqlState.SERIALIZATION_FAILURE
              && e.state() != SqlState.UNDEFINED_TABLE)) {
        throw e;
      }
      startStatement();
      share();
      again.run();
      end(true);
    }
  }

  public void savepoint(String name) {
    requireExplicit("SAVEPOINT");
    savepoints.add(name, open().savepoint());
  }

  public void release(String name) {
    requireExplicit("RELEASE SAVEPOINT");
    savepoints.release(name);
  }

  public void rollbackTo(String name) {
    requireExplicit("ROLLBACK TO SAVEPOINT");
    savepoints.dropAfter(name);
    undoToSavepoint();
    state = State.BLOCK;
  }

  private void undoToSavepoint() {
    endListeners.forEach(listener -> listener.accept(savepoints.innermostNumber()));
    savepoints.undo(Objects.requireNonNull(metadata));
  }

  /** Undoes the innermost part of the transaction after an error, which frees its locks. */
  public void fail() {
    if (state != State.BLOCK && state != State.FAILED) {
      end(false);
      return;
    }
    try {
      if (savepoints.isEmpty()) {
        // ROLLBACK AND CHAIN still needs them.
        Map<String, String> modes = settings.transactionModes();
        end(false);
        setModes(modes);
      } else {
        undoToSavepoint();
      }
    } finally {
      state = State.FAILED;
    }
  }

  /** Undoes everything, because the session ends. */
  public void abandon() {
    end(false);
  }

  /** Changes a setting, keeping to the rules for those that describe the transaction. */
  public void set(String name, List<String> values, boolean local) {
    Map<String, String> before = settings.transactionModes();
    settings.set(name, values, local);
    if (changed(SettingCatalog.ISOLATION, before)) {
      requireEarly("SET TRANSACTION ISOLATION LEVEL");
    } else if (changed(SettingCatalog.DEFERRABLE, before)) {
      requireEarly("SET TRANSACTION [NOT] DEFERRABLE");
    } else if (changed(SettingCatalog.TRANSACTION_READ_ONLY, before) && !isReadOnly()) {
      if (!savepoints.isEmpty()) {
        throw tooLate("cannot set transaction read-write mode inside a read-only transaction");
      } else if (queried) {
        throw tooLate("transaction read-write mode must be set before any query");
      }
    }
  }

  private boolean changed(Setting mode, Map<String, String> before) {
    return !settings.value(mode).equals(before.get(mode.name()));
  }

  private void requireEarly(String command) {
    if (queried) {
      throw tooLate(command + " must be called before any query");
    } else if (!savepoints.isEmpty()) {
      throw tooLate(command + " must not be called in a subtransaction");
    }
  }

  /**
   * As {@link #set}, for a value that is spelled as SHOW gives it. It gives what SHOW would then
   * give.
   */
  public String configure(String name, String value, boolean local) {
    boolean list = name.equalsIgnoreCase(SettingCatalog.SEARCH_PATH.name()) && !value.isBlank();
    set(name, list ? SearchPath.parse(SearchPath.canonical(name, value)) : List.of(value), local);
    return settings.show(name).value();
  }

  /** Opens a transaction that has nothing to do with this one. Any thread may call it. */
  public Transaction aside() {
    return opener.get();
  }

  public void requireNotFailed() {
    if (state == State.FAILED) {
      throw SqlError.of(
          SqlState.IN_FAILED_SQL_TRANSACTION,
          "current transaction is aborted, commands ignored until end of transaction block");
    }
  }

  public void requireWritable(String command) {
    if (isReadOnly()) {
      throw SqlError.of(
          SqlState.READ_ONLY_SQL_TRANSACTION,
          "cannot execute %s in a read-only transaction",
          command);
    }
  }

  /** For a change of rows, which READ ONLY allows in a temporary table. */
  public void requireWritable(String command, Table table) {
    if (!table.isTemporary()) {
      requireWritable(command);
    }
  }

  /** For a command that must be a transaction by itself. */
  public void requireAlone(String command) {
    if (isBlock()) {
      throw SqlError.of(
          SqlState.ACTIVE_SQL_TRANSACTION, "%s cannot run inside a transaction block", command);
    }
  }

  /** For a command that would be pointless in a transaction by itself. */
  public void requireBlock(String command) {
    if (!isBlock()) {
      throw outsideBlock(command);
    }
  }

  private void requireExplicit(String command) {
    if (state == State.IMPLICIT) {
      throw outsideBlock(command);
    }
  }

  /** For a command that has no effect in a transaction by itself. */
  public void warnIfAlone(String command) {
    if (!isBlock()) {
      notices.send(Severity.WARNING, outsideBlock(command));
    }
  }

  /** How long the transaction has lasted; zero if none is open. */
  public Duration age() {
    return state == State.NONE ? Duration.ZERO : Duration.between(start, clock.instant());
  }

  Instant start() {
    return start;
  }

  boolean isBlock() {
    return state == State.BLOCK || shared;
  }

  public boolean isReadOnly() {
    return settings.value(SettingCatalog.TRANSACTION_READ_ONLY).equals("on");
  }

  private void end(boolean commit) {
    boolean committed = false;
    try (Transaction ending = metadata) {
      endListeners.forEach(listener -> listener.accept(0));
      if (commit) {
        // From here on, only a wait for a lock lets a cancel or a lost connection stop the changes.
        interrupts.check();
        if (ending != null) {
          temporary.beforeCommit(ending);
          ending.commit();
        }
        committed = true;
      }
    } finally {
      metadata = null;
      state = State.NONE;
      shared = false;
      queried = false;
      appendedWithoutLock = false;
      onlyStatement = null;
      savepoints.clear();
      settings.endTransaction(committed);
      for (Consumer<Boolean> listener : outcomeListeners) {
        listener.accept(committed);
      }
    }
  }

  private void warn(SqlState code, String message) {
    notices.send(Severity.WARNING, SqlError.of(code, "%s", message));
  }

  private static SqlError outsideBlock(String command) {
    return SqlError.of(
        SqlState.NO_ACTIVE_SQL_TRANSACTION, "%s can only be used in transaction blocks", command);
  }

  private static SqlError tooLate(String message) {
    return SqlError.of(SqlState.ACTIVE_SQL_TRANSACTION, "%s", message);
  }
}
