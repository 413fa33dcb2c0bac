package dev.gannet.coordinator.statement;

import dev.gannet.coordinator.binder.ParameterTypes;
import dev.gannet.coordinator.parser.Parser;
import dev.gannet.coordinator.session.Session;
import dev.gannet.coordinator.syntax.AdminStatement;
import dev.gannet.coordinator.syntax.Definition;
import dev.gannet.coordinator.syntax.HistoryStatement;
import dev.gannet.coordinator.syntax.ParsedStatement;
import dev.gannet.coordinator.syntax.Query;
import dev.gannet.coordinator.syntax.Retained;
import dev.gannet.coordinator.syntax.Statement;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.type.SqlType;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Turns one session's statements into commands. */
public final class Statements {
  private final Session session;
  private final PreparedStatements prepared = new PreparedStatements();
  private final SessionCommands control;
  private final QueryCommands queries;
  private final DefinitionCommands definitions;
  private final CopyFromCommand copyFrom;
  private final CopyToCommand copyTo;
  private final ExplainCommand explain;
  private final LockCommands locks;
  private final Cursors cursors;
  private final RetainedCommands retained;
  private final HistoryCommands history;
  private final PastTables past;
  private final AdminCommands admin;

  public Statements(Services services, Session session, CopyClient client) {
    this.session = session;
    Engine engine = new Engine(services, session);
    cursors = new Cursors(session.transaction());
    retained = new RetainedCommands(session, engine, this);
    control = new SessionCommands(session, prepared, cursors);
    queries = new QueryCommands(session, engine);
    definitions = new DefinitionCommands(session, engine, services.peers());
    admin = new AdminCommands(session, services.resources());
    locks = new LockCommands(session, engine);
    history = new HistoryCommands(services, session, engine);
    past = engine.past();
    copyFrom = new CopyFromCommand(session, engine, client);
    copyTo = new CopyToCommand(session, engine, client);
    explain = new ExplainCommand(session, engine, definitions);
  }

  public PreparedStatements prepared() {
    return prepared;
  }

  public Cursors cursors() {
    return cursors;
  }

  /** Binds one statement of a simple query. */
  public Command bind(String sql, ParsedStatement statement) {
    return bind(sql, statement, ParameterTypes.NONE);
  }

  /** Checks a text of at most one statement, and settles the types of its parameters and result. */
  public Prepared prepare(String sql, List<SqlType> declaredTypes) {
    List<ParsedStatement> parsed = Parser.parse(sql);
    if (parsed.size() > 1) {
      throw SqlError.of(
          SqlState.SYNTAX_ERROR, "cannot insert multiple commands into a prepared statement");
    }
    return prepare(sql, parsed.stream().findFirst(), declaredTypes);
  }

  Prepared prepare(String sql, Optional<ParsedStatement> statement, List<SqlType> declaredTypes) {
    Command command = bind(sql, statement, declaredTypes);
    List<SqlType> types =
        command.parameterTypes().isEmpty() ? declaredTypes : command.parameterTypes();
    return new Prepared(sql, statement, declaredTypes, types, command.columns());
  }

  /** Binds a prepared statement against the catalog as it is now. */
  public Command bind(Prepared statement) {
    // Asking as at first finds the plan that preparing left in the cache.
    Command command = bind(statement.sql(), statement.statement(), statement.declaredTypes());
    if (!command.parameterTypes().isEmpty()
        && !command.parameterTypes().equals(statement.parameterTypes())) {
      command = bind(statement.sql(), statement.statement(), statement.parameterTypes());
    }
    if (!ResultColumn.alike(command.columns(), statement.columns())) {
      throw Command.changedType();
    }
    return command;
  }

  private Command bind(String sql, Optional<ParsedStatement> statement, List<SqlType> types) {
    if (statement.isEmpty()) {
      session.transaction().startStatement();
      return Command.EMPTY;
    }
    return bind(sql, statement.get(), ParameterTypes.declared(types));
  }

  private Command bind(String sql, ParsedStatement parsed, ParameterTypes parameters) {
    Supplier<Command> binding =
        () -> locks.withRowLocks(parsed, past.bind(() -> command(sql, parsed, parameters)));
    return binding.get().repeatable(binding, session.transaction(), isExit(parsed.statement()));
  }

  /** Whether a statement may run in a transaction that has failed. */
  private static boolean isExit(Statement statement) {
    return statement instanceof Statement.Commit
        || statement instanceof Statement.Rollback
        || statement instanceof Statement.RollbackTo;
  }

  private Command command(String sql, ParsedStatement parsed, ParameterTypes parameters) {
    Statement statement = parsed.statement();
    if (!isExit(statement)) {
      session.transaction().requireNotFailed();
    }
    session.transaction().startStatement();
    session.showStatement(sql);
    return switch (statement) {
      case Query query ->
          queries.select(query, sql.substring(parsed.start(), parsed.end()), parameters);
      case AdminStatement shared -> admin.bind(shared);
      case Definition definition -> definitions.bind(definition, parameters);
      case HistoryStatement request -> history.bind(request, parameters);
      case Statement.Analyze analyze -> definitions.analyze(analyze);
      case Statement.CopyFrom copy -> copyFrom.bind(copy);
      case Statement.CopyTo copy -> copyTo.bind(copy);
      case Retained kept -> retained.bind(sql, kept, parameters);
      case Statement.Explain(Retained.Execute execute, List<Statement.Option> options) ->
          retained.execute(execute, parameters, subject -> explain.bind(subject, options));
      case Statement.Explain request -> explain.bind(request, parameters);
      case Statement.Set set -> control.set(set);
      case Statement.SetTransaction set -> control.setTransaction(set);
      case Statement.Reset(String name) -> control.reset(name);
      case Statement.ResetAll() -> control.resetAll();
      case Statement.Show(String name) -> control.show(name);
      case Statement.ShowAll() -> control.showAll();
      case Statement.Begin begin -> control.begin(begin);
      case Statement.Commit(boolean chain) -> control.finish(true, chain);
      case Statement.Rollback(boolean chain) -> control.finish(false, chain);
      case Statement.Savepoint(String name) -> control.savepoint(name);
      case Statement.Release(String name) -> control.release(name);
      case Statement.RollbackTo(String name) -> control.rollbackTo(name);
      case Statement.Lock lock -> locks.lock(lock);
      case Statement.Deallocate deallocate -> control.deallocate(deallocate.name());
      case Statement.Discard discard -> control.discard(discard.what());
    };
  }
}
