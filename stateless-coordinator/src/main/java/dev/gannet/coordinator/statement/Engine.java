package dev.gannet.coordinator.statement;

import dev.gannet.coordinator.binder.Binder;
import dev.gannet.coordinator.binder.Namespace;
import dev.gannet.coordinator.binder.ParameterTypes;
import dev.gannet.coordinator.bound.BoundQuery;
import dev.gannet.coordinator.bound.SessionValue;
import dev.gannet.coordinator.calls.CallServer;
import dev.gannet.coordinator.calls.Caller;
import dev.gannet.coordinator.cluster.LoggedQuery;
import dev.gannet.coordinator.cluster.SessionApplicant;
import dev.gannet.coordinator.dispatch.CheckpointMode;
import dev.gannet.coordinator.dispatch.PlacedQuery;
import dev.gannet.coordinator.dispatch.QueryRequest;
import dev.gannet.coordinator.dispatch.TableFiles;
import dev.gannet.coordinator.optimizer.Destination;
import dev.gannet.coordinator.optimizer.LogicalPlan;
import dev.gannet.coordinator.session.Session;
import dev.gannet.coordinator.session.Settings;
import dev.gannet.coordinator.system.SystemCatalog;
import dev.gannet.core.expression.Expr;
import dev.gannet.core.plan.WriteTarget;
import dev.gannet.core.storage.DataFile;
import dev.gannet.core.storage.WriteResult;
import dev.gannet.metadata.Catalog;
import dev.gannet.metadata.Database;
import dev.gannet.metadata.Isolation;
import dev.gannet.metadata.StoredFile;
import dev.gannet.metadata.Table;
import dev.gannet.metadata.Transaction;
import dev.gannet.resources.Grants;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;

/** Plans and runs queries with one session's transaction, settings and interrupts. */
final class Engine {
  private final Services services;
  private final Session session;
  private final PastTables past;
  private final SessionApplicant applicant;
  private final Grants grants;
  private final CallServer.Link link;

  Engine(Services services, Session session) {
    this.services = services;
    this.session = session;
    past = new PastTables(this, session.transaction());
    applicant = new SessionApplicant(session);
    grants = services.resources().grants(applicant);
    link = services.calls().link(session.identity().processId());
  }

  Namespace namespace() {
    return namespace(transaction());
  }

  private Namespace namespace(Catalog stored) {
    Database database = session.database();
    return new Namespace(
        new SystemCatalog(stored, services.systemTables(), database.oid()),
        database,
        session.settings().searchPath(),
        session.transaction().temporary().name(),
        session.settings().timeZone());
  }

  Isolation isolation() {
    return session.transaction().isolation();
  }

  Grants grants() {
    return grants;
  }

  Binder binder() {
    return new Binder(namespace(), past);
  }

  PastTables past() {
    return past;
  }

  /** The query of a statement, from the shared cache if it can be. */
  QueryPlan cached(String sql, ParameterTypes parameters, Supplier<BoundQuery> binding) {
    Transaction transaction = transaction();
    if (transaction.hasCatalogChanges()) {
      return new QueryPlan(binding.get());
    }
    Session.Identity identity = session.identity();
    PlanCache.Key key =
        new PlanCache.Key(
            sql,
            parameters,
            identity.database(),
            identity.role(),
            session.settings().searchPath(),
            session.settings().timeZone(),
            session.transaction().temporary().name(),
            transaction.catalogVersion());
    long lookUps = past.lookUps();
    return services.plans().get(key, binding, () -> past.lookUps() == lookUps);
  }

  /** Optimizes a query if need be, and gives it the client's parameters and the session's. */
  QueryRequest request(QueryPlan query, List<Expr.Literal> parameters, Destination destination) {
    StatementTables tables = tables();
    LogicalPlan plan = query.plan(tables::statistics);
    return request(plan, parameters, query.query().sessionValues(), destination, tables);
  }

  QueryRequest request(
      LogicalPlan plan,
      List<Expr.Literal> parameters,
      List<SessionValue> sessionValues,
      Destination destination) {
    return request(plan, parameters, sessionValues, destination, tables());
  }

  /** A request for a query of one table, which is given its files. */
  QueryRequest request(BoundQuery query, List<StoredFile> files, Destination destination) {
    LogicalPlan plan = new QueryPlan(query).plan(tables()::statistics);
    return request(plan, List.of(), query.sessionValues(), destination, _ -> files);
  }

  StatementTables tables() {
    return new StatementTables(services, past, session, this::namespace);
  }

  QueryRequest request(
      LogicalPlan plan,
      List<Expr.Literal> parameters,
      List<SessionValue> sessionValues,
      Destination destination,
      TableFiles files) {
    List<Expr.Literal> all = new ArrayList<>(parameters);
    sessionValues.forEach(value -> all.add(new Expr.Literal(session.value(value), value.type())));
    // A call to the session names it by its process id.
    if (sessionValues.contains(SessionValue.of(SessionValue.Kind.BACKEND_PID))) {
      Transaction transaction = transaction();
      link.use(
          new Caller(
              session,
              namespace(transaction.frozen()),
              transaction.sequences(),
              services.peers(),
              services.locks(),
              session.transaction().isReadOnly()));
    }
    Settings settings = session.settings();
    return new QueryRequest(
        plan,
        destination,
        all,
        files,
        grants,
        settings.executors(),
        settings.batchRows(),
        CheckpointMode.valueOf(settings.checkpoints().toUpperCase(Locale.ROOT)));
  }

  /** Where one statement's new rows of a table go. */
  Destination into(Table table) {
    return new Destination.Table(
        WriteTarget.inserting(
            table.name(), table.columns(), transaction().writePrefix(table), keeping()));
  }

  WriteTarget.Keeping keeping() {
    return session.settings().inlineWrites()
        ? WriteTarget.Keeping.TABLE
        : WriteTarget.Keeping.OBJECTS;
  }

  PlacedQuery place(QueryRequest request) {
    return services.dispatcher().place(request);
  }

  Execution start(QueryRequest request) {
    session.interrupts().check();
    LoggedQuery entry = services.queries().begin(session);
    return new Execution(
        applicant.start(entry, () -> services.dispatcher().start(request)),
        entry,
        session.interrupts());
  }

  /** Waits for a query that writes, adds its files to the table, and gives their rows. */
  long append(Table table, Execution execution) {
    List<DataFile> files = execution.query().written().files();
    transaction().append(table, files);
    return files.stream().mapToLong(DataFile::rows).sum();
  }

  /** Adds a query's rows to a table, and gives their number. */
  long insert(Table table, QueryPlan query, List<Expr.Literal> parameters) {
    try (Execution execution = start(request(query, parameters, into(table)))) {
      return append(table, execution);
    }
  }

  /** Runs a query that writes. No table changes yet. */
  WriteResult write(QueryRequest request) {
    try (Execution execution = start(request)) {
      return execution.query().written();
    }
  }

  Transaction transaction() {
    return session.transaction().metadata();
  }
}
