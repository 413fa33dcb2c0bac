package dev.gannet.coordinator.binder;

import dev.gannet.coordinator.bound.Variable;
import dev.gannet.coordinator.parser.Parser;
import dev.gannet.coordinator.syntax.Expression;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.storage.StoredColumn;
import dev.gannet.metadata.View;
import dev.gannet.metadata.ViewDefinition;
import java.util.ArrayList;
import java.util.List;

/** Expands a view from its stored text. */
final class ViewBinder {
  private final Scope scope;

  ViewBinder(Scope scope) {
    this.scope = scope;
  }

  /** The view's rows, with the columns that it was created with. */
  Output expand(View view, int position) {
    Output query = scope.pass().expandView(view, () -> bind(view.definition(), position));
    List<StoredColumn> stored = view.columns();
    if (!query.variables().stream()
        .map(variable -> variable.type().kind())
        .toList()
        .equals(stored.stream().map(column -> column.type().kind()).toList())) {
      throw SqlError.of(
              SqlState.INVALID_OBJECT_DEFINITION,
              "view \"%s\" no longer gives the columns that it was created with",
              view.name())
          .at(position);
    }
    Expression source = new Expression.Star(List.of(), position);
    List<Output.Item> columns = new ArrayList<>();
    for (Variable variable : query.variables()) {
      String name = stored.get(columns.size()).name();
      Operand operand = new Operand(variable, source);
      columns.add(new Output.Item(name, variable, operand, view.oid(), columns.size() + 1));
    }
    return new Output(query.relation(), columns);
  }

  private Output bind(ViewDefinition definition, int position) {
    Namespace namespace = scope.namespace().with(Pins.of(definition.query()));
    try {
      return new QueryBinder(Scope.root(scope.pass(), namespace))
          .query(Parser.parseQuery(definition.query().text()));
    } catch (SqlError e) {
      // Its position is in the view's text, which the client did not send.
      throw SqlError.of(e.state(), "%s", e.getMessage()).at(position).causedBy(e);
    }
  }
}
