package dev.gannet.coordinator.statement;

import static java.util.Objects.requireNonNull;

import dev.gannet.coordinator.binder.Namespace;
import dev.gannet.coordinator.binder.ParameterTypes;
import dev.gannet.coordinator.binder.TimeTravel;
import dev.gannet.coordinator.bound.BoundQuery;
import dev.gannet.coordinator.ddl.PastNames;
import dev.gannet.coordinator.optimizer.Destination;
import dev.gannet.coordinator.session.SessionTransaction;
import dev.gannet.coordinator.syntax.Expression;
import dev.gannet.coordinator.syntax.QualifiedName;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.expression.Expr;
import dev.gannet.core.vector.Batch;
import dev.gannet.functions.datetime.Timestamps;
import dev.gannet.metadata.CatalogObject;
import dev.gannet.metadata.History;
import dev.gannet.metadata.SchemaObject;
import dev.gannet.metadata.StoredFile;
import dev.gannet.metadata.Table;
import dev.gannet.metadata.Version;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * The earlier versions of tables that a session's transaction reads, each under an OID that no
 * object has.
 */
final class PastTables implements TimeTravel {
  /** A table's definition and files at some time. */
  record Contents(Table table, List<StoredFile> files) {}

  private record Key(int table, Version version) {}

  /** What a statement's parameters turned out to be. */
  private record Arguments(ParameterTypes types, List<Expr.Literal> values) {
    static final Arguments UNKNOWN = new Arguments(ParameterTypes.NONE, List.of());
  }

  private final Engine engine;
  private final Map<Key, Integer> oids = new HashMap<>();
  private final List<Contents> contents = new ArrayList<>();

  /** Of the statement that is being bound, which may take several passes. */
  private final IdentityHashMap<Expression, Instant> times = new IdentityHashMap<>();

  private Arguments arguments = Arguments.UNKNOWN;
  private boolean needsArguments;
  private long lookUps;

  PastTables(Engine engine, SessionTransaction transaction) {
    this.engine = engine;
    transaction.onEnd(
        subtransaction -> {
          if (subtransaction == 0) {
            oids.clear();
            contents.clear();
          }
        });
  }

  /**
   * Binds a statement. If a time depends on parameters, the statement is described by the tables'
   * present columns, and bound again when it runs.
   */
  Command bind(Supplier<Command> binding) {
    times.clear();
    needsArguments = false;
    Command described = binding.get();
    if (!needsArguments) {
      return described;
    }
    return new Command(
        described.parameterTypes(),
        described.columns(),
        described.isQuery(),
        values -> {
          times.clear();
          needsArguments = false;
          arguments = new Arguments(ParameterTypes.declared(described.parameterTypes()), values);
          Command command;
          try {
            command = binding.get();
          } finally {
            arguments = Arguments.UNKNOWN;
          }
          if (needsArguments) {
            throw SqlError.internal("a time to read as of is still unknown");
          } else if (!ResultColumn.alike(command.columns(), described.columns())) {
            throw Command.changedType()
                .hint("The columns were different at that time. Write the time as a constant.");
          }
          return command.run(values);
        });
  }

  /** Rises whenever a plan is made that must not be cached. */
  long lookUps() {
    return lookUps;
  }

  @Override
  public PastTable table(QualifiedName name, Expression time) {
    lookUps++;
    Namespace namespace = engine.namespace();
    Optional<Instant> instant = instant(time);
    if (instant.isEmpty()) {
      SchemaObject present = namespace.readable(name);
      PastNames.requireHistory(present, name);
      return new PastTable((Table) present, present.oid());
    }
    History.Past past = engine.transaction().history().at(instant.get());
    Table table = new PastNames(namespace, past).table(name);
    return new PastTable(
        table,
        oids.computeIfAbsent(
            new Key(table.oid(), past.version()),
            _ -> {
              contents.add(new Contents(table, past.files(table)));
              return CatalogObject.END_OF_OIDS + contents.size() - 1;
            }));
  }

  /** What a scan's OID stands for, unless it is a present table's. */
  Optional<Contents> contents(int oid) {
    return oid < CatalogObject.END_OF_OIDS
        ? Optional.empty()
        : Optional.of(contents.get(oid - CatalogObject.END_OF_OIDS));
  }

  private Optional<Instant> instant(Expression time) {
    if (!times.containsKey(time)) {
      BoundQuery query;
      try {
        query = engine.binder().time(time, arguments.types());
      } catch (SqlError e) {
        // The statement's own pass has already refused parameters that it does not have.
        if (e.state() != SqlState.UNDEFINED_PARAMETER) {
          throw e;
        }
        needsArguments = true;
        return Optional.empty();
      }
      if (needsArguments) {
        return Optional.empty();
      }
      times.put(time, compute(query, arguments.values()));
    }
    return Optional.ofNullable(times.get(time));
  }

  /** Runs what {@link Binder#time} has bound. */
  Instant compute(BoundQuery time, List<Expr.Literal> values) {
    try (Execution execution =
        engine.start(engine.request(new QueryPlan(time), values, Destination.CLIENT))) {
      Batch row = execution.next();
      while (requireNonNull(row).size() == 0) {
        row = execution.next();
      }
      if (!(row.column(0).get(0) instanceof Long timestamp)) {
        throw SqlError.of(
            SqlState.NULL_VALUE_NOT_ALLOWED, "the time to read as of must not be null");
      } else if (!Timestamps.isFinite(timestamp)) {
        throw SqlError.of(
            SqlState.INVALID_PARAMETER_VALUE, "the time to read as of must be finite");
      }
      return Timestamps.toInstant(timestamp);
    }
  }
}
