package dev.gannet.coordinator.binder;

import dev.gannet.coordinator.bound.Relation;
import dev.gannet.coordinator.bound.Variable;
import dev.gannet.coordinator.syntax.Query;
import dev.gannet.coordinator.syntax.Query.Materialization;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A WITH query, which its readings either share or each compute. */
final class CommonTable {
  private final Query.Cte syntax;
  private final Scope scope;
  private final int id;
  private @Nullable Output definition;
  private boolean correlated;
  private boolean repeatable;
  private boolean read;

  /** While a query of WITH RECURSIVE is being bound, what its own name stands for. */
  private @Nullable Recursion recursion;

  CommonTable(Query.Cte syntax, Scope scope) {
    this.syntax = syntax;
    this.scope = scope;
    id = scope.pass().sharing().nextId();
  }

  /**
   * Binds the query unless a reading already has, so that its errors show even if nothing reads it.
   */
  Output define() {
    if (definition == null) {
      Pass pass = scope.pass();
      int mark = pass.references().mark();
      int volatileCalls = pass.volatileCalls();
      Output rows = bind();
      correlated = pass.references().mark() > mark;
      repeatable = pass.volatileCalls() == volatileCalls;
      definition = pass.writes().define(syntax, scope, rows, repeatable);
    }
    return definition;
  }

  private Output bind() {
    recursion = syntax.recursive() ? new Recursion(syntax, scope) : null;
    QueryBinder queries = new QueryBinder(scope);
    Output output =
        recursion == null
            ? queries.query(syntax.query())
            : queries.recursive(syntax.query(), recursion);
    if ((syntax.search() != null || syntax.cycle() != null)
        && !(output.relation() instanceof Relation.Recursion)) {
      throw SqlError.of(SqlState.SYNTAX_ERROR, "WITH query is not recursive")
          .at(syntax.name().position());
    }
    recursion = null;
    return named(syntax, output);
  }

  /** Rows with the column names that a WITH query lists. */
  static Output named(Query.Cte syntax, Output output) {
    List<Output.Item> columns = new ArrayList<>(output.columns());
    if (syntax.columns().size() > columns.size()) {
      throw SqlError.of(
              SqlState.INVALID_COLUMN_REFERENCE,
              "WITH query \"%s\" has %d columns available but %d columns specified",
              syntax.name().text(),
              columns.size(),
              syntax.columns().size())
          .at(syntax.name().position());
    }
    for (int i = 0; i < syntax.columns().size(); i++) {
      columns.set(i, columns.get(i).named(syntax.columns().get(i).text()));
    }
    return new Output(output.relation(), columns);
  }

  /** One reading, whose variables are labelled with an alias. */
  Output read(String alias, int position, Scope reader) {
    if (recursion != null) {
      return named(syntax, recursion.read(alias, position, reader));
    }
    Writes.requireReadable(syntax, position);
    Output definition = define();
    boolean again = read;
    read = true;
    if (correlated && !repeatable && again) {
      throw SqlError.unsupported("reading a correlated WITH query with a volatile function twice")
          .at(position);
    } else if (correlated || (repeatable && syntax.materialization() == Materialization.NEVER)) {
      return scope.pass().expand(this::bind);
    }
    boolean mustShare = !repeatable || syntax.materialization() == Materialization.ALWAYS;
    if (!mustShare && scope.pass().sharing().isOnlyReading(id)) {
      return definition;
    }
    List<Output.Item> columns =
        definition.columns().stream()
            .map(c -> c.as(scope.pass().variable(alias + "." + c.name(), c.variable().type())))
            .toList();
    List<Variable> outputs = columns.stream().map(Output.Item::variable).toList();
    return new Output(
        new Relation.Shared(id, syntax.name().text(), definition.relation(), outputs), columns);
  }
}
