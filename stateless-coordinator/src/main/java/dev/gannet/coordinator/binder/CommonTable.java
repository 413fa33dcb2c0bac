package dev.gannet.coordinator.binder;

import dev.gannet.coordinator.bound.Relation;
import dev.gannet.coordinator.bound.Variable;
import dev.gannet.coordinator.syntax.Query;
import dev.gannet.coordinator.syntax.Query.Materialization;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import java.util.ArrayList;
import java.util.List;

/** A WITH query, which its readings either share or each compute. */
final class CommonTable {
  private final Query.Cte syntax;
  private final Scope scope;
  private final int id;
  private final Output definition;
  private final boolean correlated;
  private final boolean repeatable;
  private boolean read;

  /** Binds the query, so that its errors show even if nothing reads it. */
  CommonTable(Query.Cte syntax, Scope scope) {
    this.syntax = syntax;
    this.scope = scope;
    Pass pass = scope.pass();
    int mark = pass.references().mark();
    int volatileCalls = pass.volatileCalls();
    id = pass.sharing().nextId();
    Output rows = bind();
    correlated = pass.references().mark() > mark;
    repeatable = pass.volatileCalls() == volatileCalls;
    definition = pass.writes().define(syntax, scope, rows, repeatable);
  }

  private Output bind() {
    Output output = new QueryBinder(scope).query(syntax.query());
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
  Output read(String alias, int position) {
    Writes.requireReadable(syntax, position);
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
