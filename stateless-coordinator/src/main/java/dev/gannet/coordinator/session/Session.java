package dev.gannet.coordinator.session;

import dev.gannet.coordinator.bound.SessionValue;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.type.Bytes;
import dev.gannet.functions.datetime.Timestamps;
import dev.gannet.metadata.Database;
import dev.gannet.metadata.LockWaiter;
import dev.gannet.metadata.Transaction;
import dev.gannet.pgwire.message.Severity;
import java.time.Clock;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One client's state. Only its own thread uses it, but for its identity and its interrupts. */
public final class Session {

  /** Who is connected, and to what. */
  public record Identity(int processId, String role, String database) {}

  private final Identity identity;
  private final Settings settings;
  private final Interrupts interrupts;
  private final Notices client;
  private final LockWaiter waiter;
  private final SessionTransaction transaction;

  Session(
      Identity identity,
      Settings settings,
      Interrupts interrupts,
      Notices client,
      Supplier<Transaction> opener,
      Clock clock) {
    this.identity = identity;
    this.settings = settings;
    this.interrupts = interrupts;
    this.client = client;
    waiter = new SessionWaiter(identity.processId(), settings, interrupts);
    Supplier<Transaction> openerForClient =
        () -> {
          Transaction opened = opener.get();
          opened.setWaiter(waiter);
          return opened;
        };
    transaction =
        new SessionTransaction(openerForClient, settings, this::report, interrupts, clock);
  }

  public Identity identity() {
    return identity;
  }

  public Settings settings() {
    return settings;
  }

  public SessionTransaction transaction() {
    return transaction;
  }

  /** How its transactions, and others that work for it, wait for locks. */
  public LockWaiter waiter() {
    return waiter;
  }

  public TableLocks locks() {
    return new TableLocks(transaction);
  }

  public Interrupts interrupts() {
    return interrupts;
  }

  public void notice(SqlError notice) {
    report(Severity.NOTICE, notice);
  }

  /** The database as the transaction sees it. */
  public Database database() {
    return transaction
        .metadata()
        .database(identity.database())
        .orElseThrow(
            () ->
                SqlError.of(
                    SqlState.INVALID_CATALOG_NAME,
                    "database \"%s\" does not exist",
                    identity.database()));
  }

  /** What a query reads for {@code current_date}, {@code current_setting} and the like. */
  public @Nullable Object value(SessionValue value) {
    return switch (value.kind()) {
      case TRANSACTION_START -> Timestamps.of(transaction.start());
      case STATEMENT_START -> Math.max(Timestamps.of(transaction.start()), Timestamps.clock());
      case CURRENT_USER -> Bytes.of(identity.role());
      case CURRENT_DATABASE -> Bytes.of(identity.database());
      case CURRENT_SCHEMA -> currentSchema().map(Bytes::of).orElse(null);
      case VERSION ->
          Bytes.of("PostgreSQL " + settings.value(SettingCatalog.SERVER_VERSION) + " (Gannet)");
      case BACKEND_PID -> (long) identity.processId();
      case SETTING -> Bytes.of(settings.show(value.setting()).value());
      case SETTING_OR_NULL ->
          settings.find(value.setting()).map(shown -> Bytes.of(shown.value())).orElse(null);
    };
  }

  private Optional<String> currentSchema() {
    int database = database().oid();
    return settings.searchPath().stream()
        .filter(name -> transaction.metadata().schema(database, name).isPresent())
        .findFirst();
  }

  private void report(Severity severity, SqlError notice) {
    if (settings.wantsMessage(severity)) {
      client.send(severity, notice);
    }
  }
}
