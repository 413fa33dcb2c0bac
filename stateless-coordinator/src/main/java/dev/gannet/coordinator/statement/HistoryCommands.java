package dev.gannet.coordinator.statement;

import dev.gannet.coordinator.binder.ParameterTypes;
import dev.gannet.coordinator.bound.BoundQuery;
import dev.gannet.coordinator.ddl.HistoryDefinitions;
import dev.gannet.coordinator.session.Session;
import dev.gannet.coordinator.syntax.HistoryStatement;
import dev.gannet.metadata.History;
import dev.gannet.metadata.ObjectKind;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** CLONE, RESTORE, UNDROP and VACUUM, as commands. */
final class HistoryCommands {
  private final Session session;
  private final Engine engine;
  private final HistoryDefinitions definitions;
  private final VacuumCommand vacuum;

  HistoryCommands(Services services, Session session, Engine engine) {
    this.session = session;
    this.engine = engine;
    definitions = new HistoryDefinitions(session, engine::namespace, new EngineRowWork(engine));
    vacuum = new VacuumCommand(services, session, engine);
  }

  Command bind(HistoryStatement statement, ParameterTypes parameters) {
    Optional<BoundQuery> time =
        Optional.ofNullable(statement.time())
            .map(expression -> engine.binder().time(expression, parameters));
    return Command.withoutRows(
        time.map(BoundQuery::parameterTypes).orElse(List.of()),
        values -> {
          Supplier<Optional<History.Past>> past =
              () ->
                  time.map(
                      query ->
                          engine.transaction().history().at(engine.past().compute(query, values)));
          switch (statement) {
            case HistoryStatement.Clone clone ->
                define(clone, clone.kind(), () -> definitions.clone(clone, past.get()));
            case HistoryStatement.Restore restore ->
                define(
                    restore,
                    ObjectKind.TABLE,
                    () -> definitions.restore(restore, past.get().orElseThrow()));
            case HistoryStatement.Undrop undrop ->
                define(undrop, undrop.kind(), () -> definitions.undrop(undrop));
            case HistoryStatement.Vacuum request -> vacuum.run(request);
          }
          return statement.tag();
        });
  }

  /** As with CREATE DATABASE, a statement about a database is a transaction by itself. */
  private void define(HistoryStatement statement, ObjectKind kind, Runnable work) {
    session.transaction().requireWritable(statement.tag());
    if (kind == ObjectKind.DATABASE) {
      session.transaction().requireAlone(statement.tag());
      work.run();
      session.transaction().finishImplicit();
    } else {
      work.run();
    }
  }
}
