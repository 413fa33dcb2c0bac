package dev.gannet.coordinator.statement;

import static java.util.Objects.requireNonNull;

import dev.gannet.coordinator.binder.DefinitionBinder;
import dev.gannet.coordinator.binder.ParameterTypes;
import dev.gannet.coordinator.bound.BoundQuery;
import dev.gannet.coordinator.optimizer.Destination;
import dev.gannet.coordinator.session.Session;
import dev.gannet.coordinator.syntax.Expression;
import dev.gannet.coordinator.syntax.Name;
import dev.gannet.coordinator.syntax.Retained;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.expression.Expr;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.vector.Batch;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/** PREPARE, EXECUTE and the statements about cursors. */
final class RetainedCommands {
  private final Session session;
  private final Engine engine;
  private final Statements statements;
  private final QueryCommands queries;

  RetainedCommands(Session session, Engine engine, Statements statements) {
    this.session = session;
    this.engine = engine;
    this.statements = statements;
    queries = new QueryCommands(session, engine);
  }

  Command bind(String sql, Retained statement, ParameterTypes parameters) {
    Cursors cursors = statements.cursors();
    return switch (statement) {
      case Retained.Prepare prepare -> Command.utility("PREPARE", () -> prepare(sql, prepare));
      case Retained.Execute execute -> execute(execute, parameters, statements::bind);
      case Retained.Declare declare -> declare(declare, parameters);
      case Retained.Fetch fetch -> fetch(fetch);
      case Retained.Close(Name name) ->
          name == null
              ? Command.utility("CLOSE CURSOR ALL", cursors::closeAll)
              : Command.utility("CLOSE CURSOR", () -> cursors.close(name.text()));
    };
  }

  private void prepare(String sql, Retained.Prepare prepare) {
    List<SqlType> types =
        prepare.types().stream()
            .map(
                type ->
                    type.name().name().equals("unknown")
                        ? SqlType.UNKNOWN
                        : new DefinitionBinder(engine.namespace()).type(type).withoutModifier())
            .toList();
    statements
        .prepared()
        .add(
            prepare.name().text(),
            statements.prepare(sql, Optional.of(prepare.statement()), types));
  }

  /** A command made from a prepared statement, which is run with the arguments of an EXECUTE. */
  Command execute(
      Retained.Execute execute, ParameterTypes parameters, Function<Prepared, Command> binding) {
    Prepared prepared = statements.prepared().get(execute.name().text());
    List<SqlType> types = prepared.parameterTypes();
    List<Expression> given = types.isEmpty() ? List.of() : execute.arguments();
    if (given.size() != types.size()) {
      throw SqlError.of(
              SqlState.SYNTAX_ERROR,
              "wrong number of parameters for prepared statement \"%s\"",
              execute.name().text())
          .detail("Expected %d parameters but got %d.", types.size(), given.size());
    }
    Command command = binding.apply(prepared);
    BoundQuery arguments = engine.binder().arguments(given, types, parameters);
    return new Command(
        arguments.parameterTypes(),
        command.columns(),
        command.isQuery(),
        values -> command.run(evaluate(arguments, values)));
  }

  private List<Expr.Literal> evaluate(BoundQuery row, List<Expr.Literal> parameters) {
    List<Expr.Literal> values = new ArrayList<>();
    if (!row.columns().isEmpty()) {
      try (Execution execution =
          engine.start(engine.request(new QueryPlan(row), parameters, Destination.CLIENT))) {
        Batch batch = requireNonNull(execution.next());
        row.columns()
            .forEach(
                column ->
                    values.add(
                        new Expr.Literal(batch.column(values.size()).get(0), column.type())));
      }
    }
    return values;
  }

  private Command declare(Retained.Declare declare, ParameterTypes parameters) {
    Command query = queries.select(declare.query(), declare.text(), parameters);
    if (!query.isQuery()) {
      throw SqlError.of(
          SqlState.FEATURE_NOT_SUPPORTED,
          "DECLARE CURSOR must not contain data-modifying statements in WITH");
    }
    return Command.withoutRows(
        query.parameterTypes(),
        values -> {
          if (!declare.hold()) {
            session.transaction().requireBlock("DECLARE CURSOR");
          }
          Cursor cursor =
              statements
                  .cursors()
                  .add(
                      declare.name().text(),
                      () ->
                          new Cursor(
                              declare,
                              query.columns().orElseThrow(),
                              ((Outcome.Rows) query.run(values)).source()));
          if (declare.hold()) {
            cursor.finish();
          }
          return "DECLARE CURSOR";
        });
  }

  private Command fetch(Retained.Fetch fetch) {
    String name = fetch.name().text();
    Supplier<RowSource> rows =
        () -> statements.cursors().get(name).fetch(fetch.direction(), fetch.count());
    if (!fetch.returnsRows()) {
      return Command.utility(() -> "MOVE " + count(rows.get()));
    }
    return new Command(
        List.of(),
        statements.cursors().columns(name),
        false,
        _ -> new Outcome.Rows(rows.get(), sent -> "FETCH " + sent));
  }

  private static long count(RowSource source) {
    long rows = 0;
    for (Batch batch = source.next(); batch != null; batch = source.next()) {
      rows += batch.size();
    }
    return rows;
  }
}
