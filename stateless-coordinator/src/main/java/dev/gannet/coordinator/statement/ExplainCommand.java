package dev.gannet.coordinator.statement;

import dev.gannet.coordinator.binder.ParameterTypes;
import dev.gannet.coordinator.bound.BoundQuery;
import dev.gannet.coordinator.ddl.Definitions;
import dev.gannet.coordinator.dispatch.PlacedQuery;
import dev.gannet.coordinator.dispatch.PrunedScan;
import dev.gannet.coordinator.dispatch.QueryRequest;
import dev.gannet.coordinator.explain.Explain;
import dev.gannet.coordinator.optimizer.Destination;
import dev.gannet.coordinator.session.Session;
import dev.gannet.coordinator.syntax.Definition;
import dev.gannet.coordinator.syntax.ParsedStatement;
import dev.gannet.coordinator.syntax.Query;
import dev.gannet.coordinator.syntax.Statement;
import dev.gannet.core.control.OperatorProfile;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.expression.Expr;
import dev.gannet.core.plan.WriteTarget;
import dev.gannet.core.storage.StoredColumn;
import dev.gannet.core.storage.WriteResult;
import dev.gannet.metadata.Table;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/** EXPLAIN and EXPLAIN ANALYZE. The statement is always planned anew. */
final class ExplainCommand {
  private static final double NANOS_PER_MILLI = 1e6;

  private final Session session;
  private final Engine engine;
  private final DefinitionCommands definitions;

  /** What the options ask for. */
  private record Style(boolean analyze, boolean summary) {}

  /** A query that is ready to run, and the table that takes its rows, if one does. */
  private record Subject(QueryRequest request, Optional<Table> target) {}

  ExplainCommand(Session session, Engine engine, DefinitionCommands definitions) {
    this.session = session;
    this.engine = engine;
    this.definitions = definitions;
  }

  Command bind(Prepared subject, List<Statement.Option> options) {
    if (!(subject.statement().map(ParsedStatement::statement).orElse(null)
        instanceof Query query)) {
      throw SqlError.unsupported("EXPLAIN of a prepared statement that has no plan");
    }
    return bind(
        new Statement.Explain(query, options), ParameterTypes.declared(subject.parameterTypes()));
  }

  Command bind(Statement.Explain explain, ParameterTypes parameters) {
    Style style = style(explain.options());
    long start = System.nanoTime();
    Statement statement = explain.statement();
    BoundQuery query =
        switch (statement) {
          case Definition.CreateTableAs create ->
              engine.binder().query(create.query().tree(), parameters);
          default -> engine.binder().statement((Query) statement, parameters);
        };
    long bindingNanos = System.nanoTime() - start;
    return Command.listing(
        "EXPLAIN",
        query.parameterTypes(),
        List.of("QUERY PLAN"),
        values -> {
          long planningStart = System.nanoTime() - bindingNanos;
          QueryPlan plan = new QueryPlan(query);
          List<String> lines =
              query.writes().isEmpty()
                  ? subject(statement, plan, values, style.analyze())
                      .map(subject -> lines(() -> describe(subject, style), style, planningStart))
                      .orElse(List.of())
                  : writes(plan, values, style, planningStart);
          return lines.stream().map(List::of).toList();
        });
  }

  /** There is none when IF NOT EXISTS finds the table. */
  private Optional<Subject> subject(
      Statement statement, QueryPlan plan, List<Expr.Literal> values, boolean runs) {
    Function<Table, Subject> writing =
        table -> new Subject(engine.request(plan, values, engine.into(table)), Optional.of(table));
    Function<Destination, Subject> other =
        destination -> new Subject(engine.request(plan, values, destination), Optional.empty());
    return switch (statement) {
      case Definition.CreateTableAs create when runs -> {
        if (!create.withData()) {
          throw SqlError.unsupported("EXPLAIN ANALYZE of CREATE TABLE AS WITH NO DATA");
        }
        yield definitions.createFor(create, plan.query()).map(writing);
      }
      case Definition.CreateTableAs create ->
          Optional.of(
              other.apply(
                  unwritten(
                      create.table().name().name(), Definitions.columnsFor(create, plan.query()))));
      default -> Optional.of(other.apply(Destination.CLIENT));
    };
  }

  private static Destination unwritten(String table, List<StoredColumn> columns) {
    return new Destination.Table(
        WriteTarget.inserting(table, columns, "", WriteTarget.Keeping.TABLE));
  }

  /**
   * Each write is a plan of its own, shown in the order in which they run, and so is the result.
   */
  private List<String> writes(
      QueryPlan plan, List<Expr.Literal> values, Style style, long planningStart) {
    List<String> lines = new ArrayList<>();
    Writing writing =
        new Writing(
            session,
            engine,
            plan,
            values,
            style.analyze(),
            (write, request) -> {
              String heading = write.isMain() ? "" : "CTE " + write.name();
              if (!style.analyze()) {
                addSection(heading, describe(engine.place(request), Optional.empty()), lines);
                return WriteResult.NOTHING;
              }
              try (Execution execution = engine.start(request)) {
                addSection(heading, describe(execution), lines);
                return execution.query().written();
              }
            });
    String heading = plan.query().mainWrite().isPresent() ? "Returning" : "";
    return lines(
        () -> {
          writing
              .finish(Destination.CLIENT)
              .ifPresent(
                  result ->
                      addSection(
                          heading, describe(new Subject(result, Optional.empty()), style), lines));
          return lines;
        },
        style,
        planningStart);
  }

  private static void addSection(String heading, List<String> section, List<String> lines) {
    if (!heading.isEmpty()) {
      lines.add(heading);
    }
    section.forEach(line -> lines.add(heading.isEmpty() ? line : "  " + line));
  }

  private List<String> lines(Supplier<List<String>> work, Style style, long planningStart) {
    long planned = System.nanoTime();
    List<String> lines = work.get();
    if (style.summary()) {
      lines.add(time("Planning", planned - planningStart));
    }
    if (style.summary() && style.analyze()) {
      lines.add(time("Execution", System.nanoTime() - planned));
    }
    return lines;
  }

  private List<String> describe(Subject subject, Style style) {
    if (!style.analyze()) {
      return describe(engine.place(subject.request()), Optional.empty());
    }
    try (Execution execution = engine.start(subject.request())) {
      subject.target().ifPresent(table -> engine.append(table, execution));
      return describe(execution);
    }
  }

  /** Runs a query to its end. */
  private static List<String> describe(Execution execution) {
    Map<Integer, OperatorProfile> profiles = execution.query().profiles();
    List<String> lines = describe(execution.query().placed(), Optional.of(profiles));
    lines.addAll(execution.query().recovery().lines());
    return lines;
  }

  private static List<String> describe(
      PlacedQuery placed, Optional<Map<Integer, OperatorProfile>> profiles) {
    List<String> lines = new ArrayList<>(Explain.lines(placed.plan(), profiles));
    Collection<PrunedScan> scans = placed.scans().values();
    if (!scans.isEmpty()) {
      int files = scans.stream().mapToInt(PrunedScan::files).sum();
      int pruned = scans.stream().mapToInt(PrunedScan::prunedFiles).sum();
      lines.add("Files: " + (files - pruned) + " to read, " + pruned + " pruned");
    }
    lines.add(
        "Executors: " + placed.grant().executors().size() + " (" + placed.grant().reason() + ")");
    return lines;
  }

  private static String time(String phase, long nanos) {
    return String.format(Locale.ROOT, "%s Time: %.3f ms", phase, nanos / NANOS_PER_MILLI);
  }

  private static Style style(List<Statement.Option> options) {
    boolean analyze = false;
    Optional<Boolean> summary = Optional.empty();
    for (Statement.Option option : options) {
      switch (option.name()) {
        case "analyze" -> analyze = Options.flag(option);
        case "summary" -> summary = Optional.of(Options.flag(option));
        // These choose details of PostgreSQL's plans. Gannet's have one level of detail.
        case "verbose", "costs", "timing", "buffers", "settings", "wal", "memory" ->
            Options.flag(option);
        case "format" -> checkFormat(option);
        case "generic_plan", "serialize" -> throw Options.unsupported("EXPLAIN", option);
        default -> throw Options.unrecognized("EXPLAIN", option);
      }
    }
    return new Style(analyze, summary.orElse(analyze));
  }

  private static void checkFormat(Statement.Option option) {
    switch (Options.text(option)) {
      case "text" -> {}
      case "json", "xml", "yaml" -> throw Options.unsupportedValue("EXPLAIN", option);
      default ->
          throw SqlError.of(
                  SqlState.INVALID_PARAMETER_VALUE,
                  "unrecognized value for EXPLAIN option \"format\": \"%s\"",
                  Options.text(option))
              .at(option.position());
    }
  }
}
