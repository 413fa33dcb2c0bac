package dev.gannet.coordinator.binder;

import static java.util.Objects.requireNonNull;

import dev.gannet.coordinator.bound.BoundInsert;
import dev.gannet.coordinator.bound.BoundQuery;
import dev.gannet.coordinator.bound.BoundWrite;
import dev.gannet.coordinator.syntax.Change;
import dev.gannet.coordinator.syntax.Name;
import dev.gannet.coordinator.syntax.Query;
import dev.gannet.coordinator.syntax.Statement;
import dev.gannet.coordinator.syntax.TypeName;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.storage.StoredColumn;
import dev.gannet.core.type.SqlType;
import dev.gannet.metadata.SchemaObject;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** Binds statements against one snapshot of the catalog. */
public final class Binder {
  private final Namespace namespace;

  public Binder(Namespace namespace) {
    this.namespace = namespace;
  }

  public BoundQuery query(Query query, ParameterTypes parameters) {
    return bind(parameters, scope -> new QueryBinder(scope).query(query));
  }

  public BoundInsert insert(Statement.Insert insert, ParameterTypes parameters) {
    BoundQuery bound = statement(asQuery(insert), parameters);
    BoundWrite write = bound.writes().getLast();
    if (!write.rules().checks().isEmpty() || !write.keys().isEmpty() || bound.writes().size() > 1) {
      throw SqlError.unsupported("EXPLAIN of an INSERT with constraints");
    }
    return new BoundInsert(
        requireNonNull(write.table()).oid(),
        new BoundQuery(write.rows(), List.of(), bound.parameterTypes(), bound.sessionValues()));
  }

  public static Query asQuery(Statement.Insert insert) {
    return Query.of(
        new Change.Insert(
            new Change.Subject(insert.table(), null),
            new Change.Add(insert.columns(), Change.Overriding.NONE, insert.source()),
            null,
            null));
  }

  /** Like {@link #query}, for a whole statement, which may write. */
  public BoundQuery statement(Query query, ParameterTypes parameters) {
    return bind(
        parameters,
        scope -> {
          scope.pass().writes().allowFor(query);
          return new QueryBinder(scope).query(query);
        });
  }

  /** The columns that a statement lists, or all of them if it lists none. */
  public static List<StoredColumn> columns(SchemaObject relation, List<Name> names) {
    return InsertBinder.targets(relation, names);
  }

  /** The type that a name denotes. */
  public static SqlType type(TypeName name) {
    return TypeNames.resolve(name);
  }

  /**
   * A statement's end can decide how its beginning is bound: the number and types of the
   * parameters, and whether a WITH query is read again. If the first pass learns such things, a
   * second uses them.
   */
  BoundQuery bind(ParameterTypes parameters, Function<Scope, Output> statement) {
    Pass pass = new Pass(parameters, Set.of());
    Output output = statement.apply(Scope.root(pass, namespace));
    ParameterTypes settled = pass.parameters().settled();
    Set<Integer> readOnce = pass.sharing().readOnce();
    if (!settled.types().equals(parameters.types()) || !readOnce.isEmpty()) {
      pass = new Pass(settled, readOnce);
      output = statement.apply(Scope.root(pass, namespace));
    }
    List<BoundQuery.Column> columns =
        output.columns().stream()
            .map(c -> new BoundQuery.Column(c.name(), c.variable(), c.tableOid(), c.columnNumber()))
            .toList();
    return new BoundQuery(
        output.relation(),
        columns,
        settled.types(),
        pass.parameters().sessionValues(),
        pass.writes().all());
  }
}
