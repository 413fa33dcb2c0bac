package dev.gannet.coordinator.statement;

import dev.gannet.coordinator.binder.ParameterTypes;
import dev.gannet.coordinator.optimizer.Destination;
import dev.gannet.coordinator.session.Session;
import dev.gannet.coordinator.syntax.Query;
import dev.gannet.coordinator.syntax.Statement;
import dev.gannet.metadata.Table;
import java.util.Optional;

/** Queries and INSERT: the statements that are run again and again, and whose plans are cached. */
final class QueryCommands {
  private final Session session;
  private final Engine engine;

  QueryCommands(Session session, Engine engine) {
    this.session = session;
    this.engine = engine;
  }

  Command select(Query query, String text, ParameterTypes parameters) {
    QueryPlan plan =
        engine.cached(text, parameters, () -> engine.binder().query(query, parameters));
    return new Command(
        plan.query().parameterTypes(),
        Optional.of(plan.query().columns().stream().map(ResultColumn::of).toList()),
        true,
        values ->
            new Outcome.Rows(
                engine.start(engine.request(plan, values, Destination.CLIENT)),
                rows -> "SELECT " + rows));
  }

  Command insert(Statement.Insert insert, String text, ParameterTypes parameters) {
    QueryPlan plan =
        engine.cached(text, parameters, () -> engine.binder().insert(insert, parameters).rows());
    // The plan is for this catalog, in which binding found the name to be a table's.
    Table table = (Table) engine.namespace().relation(insert.table());
    return Command.withoutRows(
        plan.query().parameterTypes(),
        values -> {
          session.transaction().requireWritable("INSERT");
          return "INSERT 0 " + engine.insert(table, plan, values);
        });
  }
}
