package dev.gannet.coordinator.session;

import dev.gannet.coordinator.bound.SessionValue;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.type.Bytes;
import dev.gannet.functions.datetime.Timestamps;
import dev.gannet.metadata.CatalogObject;
import dev.gannet.metadata.Database;
import dev.gannet.metadata.LockWaiter;
import dev.gannet.metadata.NameSpace;
import dev.gannet.metadata.Transaction;
import dev.gannet.metadata.cluster.Role;
import dev.gannet.pgwire.message.Severity;
import java.time.Clock;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One client's state. Only its own thread uses it, but for its identity, activity and interrupts.
 */
public final class Session {

  /** For its thread. Parser, binder and optimizer recurse; only the part in use takes memory. */
  public static final long STACK_BYTES = 64L << 20;

  private static final Logger LOG = LoggerFactory.getLogger(Session.class);

  /** Who is connected, and to what. The process id is unique in the cluster. */
  public record Identity(int processId, String role, int roleOid, String database) {}

  private final Identity identity;
  private final Settings settings;
  private final Interrupts interrupts;
  private final Activity activity;
  private final Clock clock;
  private final Notices client;
  private final LockWaiter waiter;
  private final SessionTransaction transaction;

  Session(
      Identity identity,
      Settings settings,
      Interrupts interrupts,
      Activity activity,
      Notices client,
      Supplier<Transaction> opener,
      Clock clock) {
    this.identity = identity;
    this.settings = settings;
    this.interrupts = interrupts;
    this.activity = activity;
    this.clock = clock;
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

  /**
   * Checks the role and the database, and applies their settings.
   *
   * @param admission throws if the role may not have another session
   */
  public void start(Consumer<Role> admission) {
    transaction.startStatement();
    Role role = role();
    if (!role.has(Role.Attribute.LOGIN)) {
      throw SqlError.of(
          SqlState.INVALID_AUTHORIZATION_SPECIFICATION,
          "role \"%s\" is not permitted to log in",
          role.name());
    }
    admission.accept(role);
    settings.startWith(database().settings());
    settings.startWith(role.settings());
    settings.startWith(Map.of("is_superuser", role.isSuperuser() ? "on" : "off"));
    transaction.finishImplicit();
  }

  /** Rolls back, and drops its temporary objects. */
  public void end() {
    try {
      transaction.abandon();
      transaction.leave();
    } catch (SqlError e) {
      LOG.warn("temporary objects stay until this process ends: {}", e.getMessage());
    }
  }

  /** Shows others the text that it is working on. A transaction must be open. */
  public void showStatement(String sql) {
    activity.beginStatement(sql, clock.instant(), transaction.start(), application());
  }

  /** Shows others that it has work, or that it waits for its client. */
  public void showBusy(boolean busy) {
    Activity.State idle =
        switch (transaction.state()) {
          case NONE, IMPLICIT -> Activity.State.IDLE;
          case BLOCK -> Activity.State.IN_TRANSACTION;
          case FAILED -> Activity.State.ABORTED;
        };
    activity.enter(busy ? Activity.State.ACTIVE : idle, clock.instant(), application());
  }

  private String application() {
    return settings.value(SettingCatalog.APPLICATION_NAME);
  }

  /** Applies {@code statement_timeout} to one step of the work. */
  public Interrupts.Scope timeLimit() {
    interrupts.check();
    Duration limit = settings.statementTimeout();
    if (limit.isZero()) {
      return interrupts::expire;
    }
    Consumer<SqlError> canceller = interrupts.canceller();
    CompletableFuture<Void> timer =
        new CompletableFuture<Void>()
            .completeOnTimeout(null, limit.toMillis(), TimeUnit.MILLISECONDS);
    var _ =
        timer.thenRun(
            () ->
                canceller.accept(
                    SqlError.of(
                        SqlState.QUERY_CANCELED, "canceling statement due to statement timeout")));
    return () -> {
      interrupts.expire();
      timer.cancel(false);
    };
  }

  public Activity activity() {
    return activity;
  }

  /** The role as the transaction sees it. */
  public Role role() {
    return transaction
        .metadata()
        .object(identity.roleOid(), Role.class)
        .orElseThrow(() -> NameSpace.ROLE.undefined(identity.role()));
  }

  /**
   * The object of a name that all databases share. With IF EXISTS, its absence is only a notice.
   */
  public Optional<CatalogObject> shared(NameSpace space, String name, boolean ifExists) {
    Optional<CatalogObject> found =
        transaction.metadata().child(CatalogObject.CLUSTER, space, name);
    if (found.isEmpty()) {
      if (!ifExists) {
        throw space.undefined(name);
      }
      notice(
          SqlError.of(
              SqlState.SUCCESSFUL_COMPLETION, "%s, skipping", space.undefined(name).getMessage()));
    }
    return found;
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

  public void warn(SqlError warning) {
    report(Severity.WARNING, warning);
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
