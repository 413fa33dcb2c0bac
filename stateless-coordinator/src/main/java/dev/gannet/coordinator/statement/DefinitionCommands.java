package dev.gannet.coordinator.statement;

import dev.gannet.coordinator.binder.Binder;
import dev.gannet.coordinator.binder.ParameterTypes;
import dev.gannet.coordinator.bound.BoundQuery;
import dev.gannet.coordinator.cluster.Peers;
import dev.gannet.coordinator.ddl.Definitions;
import dev.gannet.coordinator.session.Session;
import dev.gannet.coordinator.syntax.Definition;
import dev.gannet.coordinator.syntax.Statement;
import dev.gannet.metadata.Table;
import java.util.Optional;

/** The statements of definition, as commands. */
final class DefinitionCommands {
  private final Session session;
  private final Engine engine;
  private final Definitions definitions;
  private final DatabaseCommands databases;

  DefinitionCommands(Session session, Engine engine, Peers peers) {
    this.session = session;
    this.engine = engine;
    definitions = new Definitions(session, engine::namespace, new EngineRowWork(engine));
    databases = new DatabaseCommands(session, peers);
  }

  Command bind(Definition definition, ParameterTypes parameters) {
    if (definition instanceof Definition.CreateTableAs create) {
      return createTableAs(create, parameters);
    }
    return Command.utility(
        definition.tag(),
        () -> {
          session.transaction().requireWritable(definition.tag());
          if (definition instanceof Definition.OfDatabase statement) {
            databases.run(statement);
          } else {
            definitions.run(definition);
          }
        });
  }

  private Command createTableAs(Definition.CreateTableAs create, ParameterTypes parameters) {
    QueryPlan plan = new QueryPlan(engine.binder().statement(create.query().tree(), parameters));
    return Command.withoutRows(
        plan.query().parameterTypes(),
        values -> {
          // Locks come before the first change.
          Writing writing =
              plan.query().writes().isEmpty() ? null : Writing.of(session, engine, plan, values);
          Optional<Table> table = createFor(create, plan.query()).filter(_ -> create.withData());
          if (table.isEmpty()) {
            return create.tag();
          }
          if (writing == null) {
            return "SELECT " + engine.insert(table.get(), plan, values);
          }
          try (Execution rows =
              engine.start(writing.finish(engine.into(table.get())).orElseThrow())) {
            return "SELECT " + engine.append(table.get(), rows);
          }
        });
  }

  /** Creates the empty table of a CREATE TABLE AS, unless IF NOT EXISTS finds one. */
  Optional<Table> createFor(Definition.CreateTableAs create, BoundQuery query) {
    session.transaction().requireWritable(create.tag());
    return definitions.createFor(create, query);
  }

  /** Writers record statistics, so only the names and options are left to check. */
  Command analyze(Statement.Analyze analyze) {
    return Command.utility(
        "ANALYZE",
        () -> {
          for (Statement.Option option : analyze.options()) {
            switch (option.name()) {
              case "verbose", "skip_locked" -> Options.flag(option);
              case "buffer_usage_limit" -> Options.text(option);
              default -> throw Options.unrecognized("ANALYZE", option);
            }
          }
          for (Statement.AnalyzeTarget target : analyze.targets()) {
            Binder.columns(engine.namespace().readable(target.table()), target.columns());
          }
        });
  }
}
