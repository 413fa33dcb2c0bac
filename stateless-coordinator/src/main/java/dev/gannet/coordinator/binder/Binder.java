package dev.gannet.coordinator.binder;

import dev.gannet.coordinator.bound.BoundQuery;
import dev.gannet.coordinator.bound.Relation;
import dev.gannet.coordinator.bound.Scalar;
import dev.gannet.coordinator.bound.Variable;
import dev.gannet.coordinator.syntax.Expression;
import dev.gannet.coordinator.syntax.Name;
import dev.gannet.coordinator.syntax.Query;
import dev.gannet.core.storage.StoredColumn;
import dev.gannet.core.type.SqlType;
import dev.gannet.metadata.SchemaObject;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Binds statements against one snapshot of the catalog. */
public final class Binder {
  private final Namespace namespace;
  private final TimeTravel travel;

  public Binder(Namespace namespace) {
    this(namespace, TimeTravel.NONE);
  }

  public Binder(Namespace namespace, TimeTravel travel) {
    this.namespace = namespace;
    this.travel = travel;
  }

  /** One row with one value: the time of an AS OF. */
  public BoundQuery time(Expression time, ParameterTypes parameters) {
    return bind(
        parameters,
        scope -> {
          Variable value = scope.pass().variable("time", SqlType.TIMESTAMPTZ);
          Relation row =
              Relations.project(
                  Relations.ONE_ROW, List.of(value), List.of(FromBinder.time(scope, time)));
          return new Output(
              row, List.of(new Output.Item(value.name(), value, new Operand(value, time), 0, 0)));
        });
  }

  public BoundQuery query(Query query, ParameterTypes parameters) {
    return bind(parameters, scope -> new QueryBinder(scope).query(query));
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

  /** One row: the arguments of an EXECUTE, each of its parameter's type. */
  public BoundQuery arguments(
      List<Expression> given, List<SqlType> types, ParameterTypes parameters) {
    return bind(
        parameters,
        root -> {
          Scope scope = root.in(Clause.EXECUTE);
          List<Scalar> values = new ArrayList<>();
          List<Output.Item> columns = new ArrayList<>();
          for (SqlType type : types) {
            Operand value = scope.bind(given.get(values.size()));
            Variable variable = scope.pass().variable("$" + (values.size() + 1), type);
            values.add(scope.coercion().argument("EXECUTE", value, type));
            columns.add(new Output.Item(variable.name(), variable, value.with(variable), 0, 0));
          }
          Output row = new Output(Relations.ONE_ROW, columns);
          return row.with(Relations.project(Relations.ONE_ROW, row.variables(), values));
        });
  }

  /** The columns that a statement lists, or all of them if it lists none. */
  public static List<StoredColumn> columns(SchemaObject relation, List<Name> names) {
    return InsertBinder.targets(relation, names);
  }

  /**
   * A statement's end can decide how its beginning is bound: the number and types of the
   * parameters, and whether a WITH query is read again. If the first pass learns such things, a
   * second uses them.
   */
  BoundQuery bind(ParameterTypes parameters, Function<Scope, Output> statement) {
    Pass pass = new Pass(parameters, Set.of(), travel);
    Output output = statement.apply(Scope.root(pass, namespace));
    ParameterTypes settled = pass.parameters().settled();
    Set<Integer> readOnce = pass.sharing().readOnce();
    boolean marks = pass.wholeRows().lacksMarker();
    if (!settled.types().equals(parameters.types()) || !readOnce.isEmpty() || marks) {
      pass = new Pass(settled, readOnce, travel);
      if (marks) {
        pass.wholeRows().mark();
      }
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

  /**
   * The ids of the columns that can be changed through a table or view; nothing if no change can
   * be.
   */
  public Optional<Set<Integer>> changeable(SchemaObject relation) {
    return ChangeTarget.changeable(
        Scope.root(new Pass(ParameterTypes.NONE, Set.of(), travel), namespace), relation);
  }
}
