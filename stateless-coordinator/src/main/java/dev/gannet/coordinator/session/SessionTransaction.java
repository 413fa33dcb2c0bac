package dev.gannet.coordinator.session;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.metadata.Transaction;
import dev.gannet.metadata.Version;
import dev.gannet.pgwire.message.Severity;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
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
    /** A block in which a statement has failed. Its changes are gone; it awaits its end. */
    FAILED
  }

  private final Supplier<Transaction> opener;
  private final Settings settings;
  private final Notices notices;
  private final Interrupts interrupts;
  private final Clock clock;
  private Runnable endListener = () -> {};
  private State state = State.NONE;
  private boolean shared;
  private int changesBeforeStatement;
  private Instant start = Instant.EPOCH;
  private @Nullable Transaction metadata;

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
  }

  public State state() {
    return state;
  }

  /** Sets what runs just before each transaction ends, to free what must not outlive it. */
  public void onEnd(Runnable listener) {
    endListener = listener;
  }

  /** Comes before each statement. Under READ COMMITTED it lets the statement see all commits. */
  public void startStatement() {
    if (state == State.NONE) {
      state = State.IMPLICIT;
      start = clock.instant();
      settings.beginTransaction();
    } else if (metadata != null
        && !settings.value(SettingCatalog.ISOLATION).equals("repeatable read")) {
      metadata.refreshSnapshot();
    }
    changesBeforeStatement = metadata == null ? 0 : metadata.changeCount();
  }

  /** Lets a statement see the work of those whom it has waited for. */
  void refreshAfterLock() {
    Transaction open = metadata();
    if (!settings.value(SettingCatalog.ISOLATION).equals("repeatable read")) {
      Version bound = open.catalogVersion();
      open.refreshSnapshot();
      if (!open.catalogVersion().equals(bound) && open.changeCount() == changesBeforeStatement) {
        throw new StaleBinding();
      }
    }
  }

  /** Notes that an implicit transaction holds several statements, which makes it like a block. */
  public void share() {
    shared = state != State.NONE;
  }

  /** The catalog and tables as this transaction sees them. */
  public Transaction metadata() {
    if (state == State.NONE || state == State.FAILED) {
      throw SqlError.internal("no transaction is open");
    }
    if (metadata == null) {
      metadata = opener.get();
    }
    return metadata;
  }

  public void begin() {
    if (state == State.BLOCK) {
      warn(SqlState.ACTIVE_SQL_TRANSACTION, "there is already a transaction in progress");
    }
    state = State.BLOCK;
  }

  /** Carries out COMMIT, and says whether it committed: a failed block is rolled back instead. */
  public boolean commit() {
    warnIfNoneBegun();
    boolean sound = state != State.FAILED;
    end(sound);
    return sound;
  }

  public void rollback() {
    warnIfNoneBegun();
    end(false);
  }

  /** Commits, unless a block is open. */
  public void finishImplicit() {
    if (state == State.IMPLICIT) {
      end(true);
    }
  }

  /** Undoes everything after an error. */
  public void fail() {
    boolean inBlock = state == State.BLOCK || state == State.FAILED;
    end(false);
    state = inBlock ? State.FAILED : State.NONE;
  }

  /** Changes a setting, keeping to the rules for those that describe the transaction. */
  public void set(String name, List<String> values, boolean local) {
    String isolation = settings.value(SettingCatalog.ISOLATION);
    boolean readOnly = isReadOnly();
    settings.set(name, values, local);
    if (metadata != null && !isolation.equals(settings.value(SettingCatalog.ISOLATION))) {
      throw tooLate("SET TRANSACTION ISOLATION LEVEL must be called before any query");
    } else if (metadata != null && readOnly && !isReadOnly()) {
      throw tooLate("transaction read-write mode must be set before any query");
    }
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

  /** For a command that must be a transaction by itself. */
  public void requireAlone(String command) {
    if (isBlock()) {
      throw SqlError.of(
          SqlState.ACTIVE_SQL_TRANSACTION, "%s cannot run inside a transaction block", command);
    }
  }

  /** For a command that has no effect in a transaction by itself. */
  public void warnIfAlone(String command) {
    if (!isBlock()) {
      warn(SqlState.NO_ACTIVE_SQL_TRANSACTION, command + " can only be used in transaction blocks");
    }
  }

  Instant start() {
    return start;
  }

  boolean isBlock() {
    return state == State.BLOCK || shared;
  }

  private boolean isReadOnly() {
    return settings.value(SettingCatalog.TRANSACTION_READ_ONLY).equals("on");
  }

  private void end(boolean commit) {
    boolean committed = false;
    try (Transaction ending = metadata) {
      endListener.run();
      if (commit) {
        // The last moment at which a cancel or a lost connection can stop the changes.
        interrupts.check();
        if (ending != null) {
          ending.commit();
        }
        committed = true;
      }
    } finally {
      metadata = null;
      state = State.NONE;
      shared = false;
      settings.endTransaction(committed);
    }
  }

  private void warnIfNoneBegun() {
    if (state == State.IMPLICIT) {
      warn(SqlState.NO_ACTIVE_SQL_TRANSACTION, "there is no transaction in progress");
    }
  }

  private void warn(SqlState code, String message) {
    notices.send(Severity.WARNING, SqlError.of(code, "%s", message));
  }

  private static SqlError tooLate(String message) {
    return SqlError.of(SqlState.ACTIVE_SQL_TRANSACTION, "%s", message);
  }
}
