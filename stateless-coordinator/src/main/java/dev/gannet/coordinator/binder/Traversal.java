package dev.gannet.coordinator.binder;

import dev.gannet.coordinator.bound.Relation;
import dev.gannet.coordinator.bound.Scalar;
import dev.gannet.coordinator.bound.Variable;
import dev.gannet.coordinator.parser.Identifiers;
import dev.gannet.coordinator.parser.Parser;
import dev.gannet.coordinator.syntax.Expression;
import dev.gannet.coordinator.syntax.Name;
import dev.gannet.coordinator.syntax.Query;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.expression.Comparison;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The columns that SEARCH and CYCLE add to a recursive query. Each is computed from the query's own
 * columns, and in the step from what it was in the row of the work table.
 */
final class Traversal {
  /** A column, and its expressions in the first rows and in later ones. */
  private record Added(Name name, Expression first, Expression later) {}

  private final Scope scope;
  private final Query.Cte syntax;
  private final List<Added> added = new ArrayList<>();
  private final List<String> names;

  /** The added columns of the work table. */
  private final List<Variable> before = new ArrayList<>();

  private final Output initial;

  /** The first rows have the names of the query's columns. */
  Traversal(Scope scope, Query.Cte syntax, Output first) {
    this.scope = scope;
    this.syntax = syntax;
    names = new ArrayList<>(first.columns().stream().map(Output.Item::name).toList());
    Query.Search search = syntax.search();
    if (search != null) {
      addSearch(search);
    }
    Query.Cycle cycle = syntax.cycle();
    if (cycle != null) {
      addCycle(cycle);
    }
    initial = extended(first, first.relation(), Added::first, List.of());
    initial.variables().stream()
        .skip(names.size())
        .forEach(column -> before.add(scope.pass().variable(column.name(), column.type())));
  }

  private void addSearch(Query.Search search) {
    String row = fields(search.columns(), "search");
    String earlier = earlier(search.into());
    if (search.depthFirst()) {
      add(search.into(), "ARRAY[ROW(%s)]".formatted(row), "%s || ROW(%s)".formatted(earlier, row));
    } else {
      add(
          search.into(),
          "ROW(0::int8, %s)".formatted(row),
          "ROW((%s).f1 + 1, %s)".formatted(earlier, row));
    }
  }

  private void addCycle(Query.Cycle cycle) {
    String row = "ROW(" + fields(cycle.columns(), "cycle") + ")";
    String path = earlier(cycle.path());
    addMark(cycle, Parser.parseExpression(row + " = ANY (" + path + ")"));
    add(cycle.path(), "ARRAY[" + row + "]", path + " || " + row);
  }

  private void addMark(Query.Cycle cycle, Expression isRepeated) {
    int position = cycle.mark().position();
    Function<Expression, Expression> mark =
        when ->
            new Expression.CaseWhen(
                null,
                List.of(new Expression.Branch(when, cycle.marked(), position)),
                cycle.unmarked(),
                position);
    add(
        new Added(
            cycle.mark(),
            mark.apply(new Expression.BooleanLiteral(false, position)),
            mark.apply(isRepeated)));
  }

  private void add(Name name, String first, String later) {
    add(new Added(name, Parser.parseExpression(first), Parser.parseExpression(later)));
  }

  private void add(Added column) {
    String name = column.name().text();
    if (names.contains(name)
        || added.stream().anyMatch(other -> other.name().text().equals(name))) {
      throw SqlError.of(
              SqlState.SYNTAX_ERROR,
              "column name \"%s\" already used in WITH query column list",
              name)
          .at(column.name().position());
    }
    added.add(column);
  }

  private static String earlier(Name column) {
    return "earlier." + Identifiers.quote(column.text());
  }

  private String fields(List<Name> columns, String clause) {
    for (Name column : columns) {
      if (!names.contains(column.text())) {
        throw SqlError.of(
                SqlState.SYNTAX_ERROR,
                "%s column \"%s\" not in WITH query column list",
                clause,
                column.text())
            .at(column.position());
      }
    }
    return columns.stream()
        .map(column -> "own." + Identifiers.quote(column.text()))
        .collect(Collectors.joining(", "));
  }

  Output initial() {
    return initial;
  }

  List<Variable> before() {
    return before;
  }

  /** The step with the added columns. It does not go on from a row that closed a cycle. */
  Relation step(Output rows) {
    Relation input = carrying(rows.relation());
    Query.Cycle cycle = syntax.cycle();
    if (cycle != null) {
      Scope root = Scope.root(scope.pass(), scope.namespace());
      Operand mark = new Operand(before.get(before.size() - 2), cycle.marked());
      input =
          new Relation.Filter(
              input,
              new Comparisons(root.coercion())
                  .compare(
                      Comparison.NE, mark, root.bind(cycle.marked()), cycle.mark().position()));
    }
    return extended(rows, input, Added::later, before).relation();
  }

  /** Passes the work table's added columns up through the step's select list. */
  private Relation carrying(Relation step) {
    if (step.outputs().containsAll(before)) {
      return step;
    } else if (step instanceof Relation.Project project) {
      Stream<Relation.Assignment> passed =
          before.stream().map(column -> new Relation.Assignment(column, column));
      return new Relation.Project(
          carrying(project.input()),
          Stream.concat(project.assignments().stream(), passed).toList());
    }
    throw SqlError.unsupported(
        "SEARCH or CYCLE with a recursive term that is other than a plain SELECT");
  }

  private Output extended(
      Output rows, Relation input, Function<Added, Expression> expression, List<Variable> earlier) {
    Scope root = Scope.root(scope.pass(), scope.namespace().with(Pins.NONE));
    Scope place =
        root.seeing(
            List.of(
                range("own", names, rows.variables()),
                range(
                    "earlier",
                    added.stream().map(column -> column.name().text()).toList(),
                    earlier)));
    int mark = root.references().mark();
    List<Scalar> values = new ArrayList<>(rows.variables());
    List<Output.Item> columns = new ArrayList<>(rows.columns());
    for (Added column : added) {
      Operand value = place.bind(expression.apply(column));
      values.add(
          earlier.isEmpty()
              ? value.value()
              : place.coercion().to(value, earlier.get(values.size() - names.size()).type()));
      Variable variable = scope.pass().variable(column.name().text(), values.getLast().type());
      columns.add(new Output.Item(column.name().text(), variable, value.with(variable), 0, 0));
    }
    root.references().close(mark, root.level());
    Output output = new Output(input, columns);
    return output.with(Relations.project(input, output.variables(), values));
  }

  private static Range range(String name, List<String> columns, List<Variable> variables) {
    return Range.of(
        name,
        null,
        IntStream.range(0, variables.size())
            .mapToObj(i -> new Range.Field(columns.get(i), variables.get(i), columns.get(i), 0, 0))
            .toList());
  }
}
