package dev.gannet.coordinator.binder;

import dev.gannet.coordinator.bound.Relation;
import dev.gannet.coordinator.bound.Scalar;
import dev.gannet.coordinator.bound.Variable;
import dev.gannet.coordinator.parser.Parser;
import dev.gannet.coordinator.syntax.Change;
import dev.gannet.coordinator.syntax.Expression;
import dev.gannet.coordinator.syntax.ParsedStatement;
import dev.gannet.coordinator.syntax.Query;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.expression.Form;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.type.TypeKind;
import dev.gannet.functions.array.Constructs;
import dev.gannet.functions.cast.CastContext;
import dev.gannet.functions.cast.Casts;
import dev.gannet.metadata.UserFunction;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/** The query of a SQL function, bound for one call, with a new variable for each argument. */
final class FunctionBody {
  private final Scope scope;
  private final UserFunction function;
  private final List<Variable> parameters;
  private final Relation rows;

  /** The result's value, or the values of its fields, over the rows. */
  private final List<Scalar> values = new ArrayList<>();

  FunctionBody(Scope root, UserFunction function, Query query) {
    this.scope = root;
    this.function = function;
    parameters =
        function.inputs().stream()
            .map(input -> root.pass().variable(input.name(), input.type()))
            .toList();
    root.level().enterFunction(parameters);
    List<Range.Field> fields =
        parameters.stream()
            .map(each -> new Range.Field(each.name(), each, each.name(), 0, 0))
            .toList();
    int mark = root.references().mark();
    Output output =
        new QueryBinder(root.seeing(List.of(Range.of(function.name(), null, fields)))).query(query);
    root.references().close(mark, root.level());
    List<Operand> columns = output.columns().stream().map(Output.Item::operand).toList();
    if (output.relation() instanceof Relation.Project select
        && select.input().equals(Relations.ONE_ROW)) {
      rows = Relations.ONE_ROW;
      convert(
          IntStream.range(0, columns.size())
              .mapToObj(i -> columns.get(i).with(select.assignments().get(i).value()))
              .toList());
    } else {
      rows = output.relation();
      convert(columns);
    }
  }

  /**
   * Binds a stored function. Its errors point at the call, since the client did not send its text.
   */
  static FunctionBody of(Scope caller, UserFunction function, int position) {
    Scope root = Scope.root(caller.pass(), caller.namespace().with(Pins.of(function.body())));
    try {
      return caller
          .pass()
          .expandFunction(function, () -> new FunctionBody(root, function, parse(function)));
    } catch (SqlError e) {
      throw SqlError.of(e.state(), "%s", e.getMessage()).at(position).causedBy(e);
    }
  }

  private static Query parse(UserFunction function) {
    String text = function.body().text();
    if (function.form() == UserFunction.Form.RETURN) {
      return Query.selecting(List.of(Parser.parseExpression(text)));
    }
    List<ParsedStatement> statements = Parser.parse(text);
    if (statements.size() == 1
        && statements.getFirst().statement() instanceof Query query
        && !(query.body() instanceof Change)) {
      return query;
    }
    throw SqlError.unsupported("a SQL function that is other than one query");
  }

  static Scalar fallback(Scope root, Expression value, SqlType type) {
    return root.coercion().argument("DEFAULT", root.in(Clause.DEFAULT).bind(value), type);
  }

  private void convert(List<Operand> columns) {
    SqlType result = function.result();
    boolean whole =
        result.kind() != TypeKind.ROW
            || (columns.size() == 1 && columns.getFirst().kind() == TypeKind.ROW);
    List<SqlType> types = whole ? List.of(result) : result.fields().types();
    for (int i = 0; i < Math.max(types.size(), columns.size()); i++) {
      if (types.size() != columns.size()
          || !Casts.allowed(columns.get(i).type(), types.get(i), CastContext.ASSIGNMENT)) {
        throw SqlError.of(
            SqlState.INVALID_FUNCTION_DEFINITION,
            "return type mismatch in function declared to return %s",
            result.displayName());
      }
      values.add(scope.coercion().to(columns.get(i), types.get(i)));
    }
  }

  /** The result as one value, which may be a row. */
  private Scalar value() {
    boolean whole = values.size() == 1 && values.getFirst().type().equals(function.result());
    return whole
        ? values.getFirst()
        : new Scalar.Apply(Constructs.ROW, List.copyOf(values), function.result());
  }

  /** A call of a function that gives one value: that of its query's first row. */
  Scalar call(List<Scalar> arguments) {
    Scalar one = new Scalar.Constant(1L, SqlType.INT8);
    Scalar value =
        rows.equals(Relations.ONE_ROW)
            ? value()
            : new Scalar.Subquery(
                column(new Relation.Limit(rows, Scalars.nullOf(SqlType.INT8), one), value()));
    return withArguments(
        function.strict() ? Scalars.when(isCalled(), value, Scalars.nullOf(value.type())) : value,
        arguments);
  }

  /** A call of a function that gives a set, as an array of rows that have its columns as fields. */
  Scalar callAsArray(List<Scalar> arguments) {
    SqlType type = function.result();
    Scalar row =
        type.kind() == TypeKind.ROW
            ? value()
            : new Scalar.Apply(
                Constructs.ROW, List.of(value()), SqlType.row(List.of(soleName()), List.of(type)));
    return withArguments(SubqueryBinder.arrayOf(scope, column(calledRows(), row)), arguments);
  }

  /**
   * A call of a function that gives a set, as a lateral join.
   *
   * @param name that of its column, if it has only one and does not name that
   */
  Output callAsRows(List<Scalar> arguments, String name, Expression source) {
    SqlType type = function.result();
    Relation result = column(calledRows(), value());
    boolean row = type.kind() == TypeKind.ROW;
    List<String> names =
        row ? type.fields().names() : List.of(soleName().isEmpty() ? name : soleName());
    List<Scalar> fields = new ArrayList<>();
    List<Output.Item> columns = new ArrayList<>();
    boolean apart = !row || !value().equals(values.getFirst());
    for (String column : names) {
      fields.add(
          row && !apart
              ? RowBinder.field(result.outputs().getFirst(), fields.size())
              : values.get(fields.size()));
      Variable variable = scope.pass().variable(column, fields.getLast().type());
      columns.add(new Output.Item(column, variable, new Operand(variable, source), 0, 0));
    }
    Output output = new Output(result, columns);
    Relation given = Relations.project(Relations.ONE_ROW, parameters, arguments);
    Relation joined =
        new Relation.Join(
            Relation.Join.Kind.INNER,
            given,
            Relations.project(apart ? calledRows() : result, output.variables(), fields),
            Scalar.TRUE);
    return output.with(Relations.keep(joined, output.variables()));
  }

  private String soleName() {
    return function.arguments().stream()
        .filter(each -> each.mode() != UserFunction.Mode.IN)
        .map(UserFunction.Argument::name)
        .findFirst()
        .orElse("");
  }

  private Relation calledRows() {
    return function.strict() ? new Relation.Filter(rows, isCalled()) : rows;
  }

  private Scalar isCalled() {
    return Scalars.and(
        parameters.stream().map(each -> Scalars.not(Scalars.test(Form.IS_NULL, each))).toList());
  }

  private Relation column(Relation input, Scalar value) {
    return Relations.project(
        input, List.of(scope.pass().variable(function.name(), value.type())), List.of(value));
  }

  /**
   * Puts the arguments in their parameters' places, unless that would compute one more than once.
   */
  private Scalar withArguments(Scalar body, List<Scalar> arguments) {
    List<Scalar> leaves = Scalars.leaves(body).toList();
    boolean fits = leaves.stream().allMatch(FunctionBody::isPlain);
    for (int i = 0; fits && i < parameters.size(); i++) {
      fits = isPlain(arguments.get(i)) || Collections.frequency(leaves, parameters.get(i)) <= 1;
    }
    return fits
        ? substituted(body, arguments)
        : new Scalar.Inlined(function.oid(), List.copyOf(parameters), arguments, body);
  }

  private static boolean isPlain(Scalar value) {
    return value instanceof Variable
        || value instanceof Scalar.Constant
        || value instanceof Scalar.Parameter;
  }

  private Scalar substituted(Scalar node, List<Scalar> arguments) {
    if (node instanceof Scalar.Apply apply) {
      return new Scalar.Apply(
          apply.operator(),
          apply.arguments().stream().map(each -> substituted(each, arguments)).toList(),
          apply.type());
    }
    return node instanceof Variable variable && parameters.contains(variable)
        ? arguments.get(parameters.indexOf(variable))
        : node;
  }
}
