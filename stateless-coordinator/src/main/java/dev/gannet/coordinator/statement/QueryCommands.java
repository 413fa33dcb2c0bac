package dev.gannet.coordinator.statement;

import dev.gannet.coordinator.binder.ParameterTypes;
import dev.gannet.coordinator.bound.BoundQuery;
import dev.gannet.coordinator.dispatch.QueryRequest;
import dev.gannet.coordinator.optimizer.Destination;
import dev.gannet.coordinator.session.Session;
import dev.gannet.coordinator.syntax.Query;
import dev.gannet.core.expression.Expr;
import java.util.List;
import java.util.Optional;

/** Queries and changes: the statements that are run again and again, and whose plans are cached. */
final class QueryCommands {
  private final Session session;
  private final Engine engine;

  QueryCommands(Session session, Engine engine) {
    this.session = session;
    this.engine = engine;
  }

  Command select(Query query, String text, ParameterTypes parameters) {
    QueryPlan plan =
        engine.cached(text, parameters, () -> engine.binder().statement(query, parameters));
    BoundQuery bound = plan.query();
    return new Command(
        bound.parameterTypes(),
        bound.returnsRows()
            ? Optional.of(bound.columns().stream().map(ResultColumn::of).toList())
            : Optional.empty(),
        bound.writes().isEmpty(),
        values -> bound.writes().isEmpty() ? read(plan, values) : write(plan, values));
  }

  private Outcome read(QueryPlan plan, List<Expr.Literal> values) {
    return new Outcome.Rows(
        engine.start(engine.request(plan, values, Destination.CLIENT)), rows -> "SELECT " + rows);
  }

  private Outcome write(QueryPlan plan, List<Expr.Literal> values) {
    Writing writing = Writing.of(session, engine, plan, values);
    Optional<QueryRequest> result = writing.finish(Destination.CLIENT);
    return result.isPresent()
        ? new Outcome.Rows(engine.start(result.get()), writing::tag)
        : new Outcome.Done(writing.tag(0));
  }
}
