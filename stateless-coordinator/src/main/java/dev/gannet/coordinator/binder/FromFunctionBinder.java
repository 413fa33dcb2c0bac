package dev.gannet.coordinator.binder;

import dev.gannet.coordinator.binder.SetCallBinder.BoundCall;
import dev.gannet.coordinator.bound.Relation;
import dev.gannet.coordinator.bound.Scalar;
import dev.gannet.coordinator.bound.Variable;
import dev.gannet.coordinator.syntax.Expression;
import dev.gannet.coordinator.syntax.FromItem;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.expression.Form;
import dev.gannet.core.expression.Signature;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.type.TypeKind;
import dev.gannet.functions.registry.SetFunction;
import dev.gannet.functions.set.SetFunctions;
import dev.gannet.metadata.UserFunction;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Binds a function in FROM, or the several of ROWS FROM. */
final class FromFunctionBinder {
  private final Scope scope;
  private final FromItem.FunctionCall item;
  private final List<FromItem.RowsFunction> functions;
  private final List<BoundCall> calls = new ArrayList<>();
  private final List<Variable> generated = new ArrayList<>();
  private final List<Output.Item> columns = new ArrayList<>();
  private final List<Scalar> values = new ArrayList<>();

  /** The results that are rows, each computed once for all its fields. */
  private final List<Relation.Assignment> records = new ArrayList<>();

  FromFunctionBinder(Scope scope, FromItem.FunctionCall item) {
    this.scope = scope.in(Clause.FROM_FUNCTION);
    this.item = item;
    this.functions = item.functions().stream().flatMap(FromFunctionBinder::eachUnnested).toList();
  }

  /** Here {@code unnest(a, b)} stands for {@code unnest(a), unnest(b)}. */
  private static Stream<FromItem.RowsFunction> eachUnnested(FromItem.RowsFunction function) {
    if (function.call() instanceof Expression.Call call
        && call.name().parts().equals(List.of("unnest"))
        && call.arguments().size() > 1
        && function.columns().isEmpty()) {
      return call.arguments().stream()
          .map(
              argument ->
                  new FromItem.RowsFunction(
                      new Expression.Call(call.name(), List.of(argument), false, false, null),
                      List.of()));
    }
    return Stream.of(function);
  }

  /** The name that qualifies its columns. */
  String name() {
    return item.alias() == null ? nameOf(functions.getFirst()) : item.alias().name().text();
  }

  private static String nameOf(FromItem.RowsFunction function) {
    return ColumnNames.of(function.call(), Map.of());
  }

  Output bind() {
    FunctionCall call =
        functions.size() == 1 && !item.ordinality() ? userSet(functions.getFirst()) : null;
    if (call != null) {
      return call.asRows(name());
    }
    functions.forEach(this::add);
    if (item.ordinality()) {
      generated.add(scope.pass().variable("ordinality", SqlType.INT8));
      addColumn("ordinality", generated.getLast());
    }
    List<Variable> variables = columns.stream().map(Output.Item::variable).toList();
    Relation start =
        records.isEmpty() ? Relations.ONE_ROW : new Relation.Project(Relations.ONE_ROW, records);
    if (calls.isEmpty()) {
      return new Output(Relations.project(start, variables, values), columns);
    }
    Relation rows =
        SetCallBinder.generate(
            start, calls, UnaryOperator.identity(), item.ordinality(), generated);
    return new Output(
        values.equals(variables) ? rows : Relations.project(rows, variables, values), columns);
  }

  /** The call, if it is of a user's function that returns a set. */
  private @Nullable FunctionCall userSet(FromItem.RowsFunction function) {
    if (!(function.call() instanceof Expression.Call call)
        || CallBinder.returnsSet(call)
        || scope.namespace().functions(call.name()).stream().noneMatch(UserFunction::returnsSet)) {
      return null;
    }
    checkDefinitions(function, 1);
    return FunctionCall.bind(scope, call)
        .filter(bound -> bound.function().returnsSet())
        .orElse(null);
  }

  private void add(FromItem.RowsFunction function) {
    String name = functions.size() == 1 ? name() : nameOf(function);
    FunctionCall users = userSet(function);
    BoundCall call =
        users != null
            ? users.asSet()
            : function.call() instanceof Expression.Call syntax
                ? new CallBinder(scope).setCall(syntax)
                : null;
    if (call == null) {
      Scalar value = scope.coercion().typed(scope.bind(function.call()));
      checkDefinitions(function, 1);
      if (value.type().kind() == TypeKind.ROW) {
        records.add(new Relation.Assignment(scope.pass().variable(name, value.type()), value));
        value = records.getLast().variable();
      }
      Scalar first = functions.size() == 1 && !item.ordinality() ? value : inFirstRow(value);
      List<String> fields =
          value.type().kind() == TypeKind.ROW ? value.type().fields().names() : List.of();
      IntStream.range(0, fields.size())
          .forEach(i -> addColumn(fields.get(i), RowBinder.field(first, i)));
      if (fields.isEmpty()) {
        addColumn(name, first);
      }
      return;
    }
    checkDefinitions(function, call.columns().size());
    calls.add(function.columns().isEmpty() ? call : withColumns(call, defined(function)));
    for (SetFunction.Column column : calls.getLast().columns()) {
      String own = column.name().isEmpty() ? name : column.name();
      generated.add(scope.pass().variable(own, column.type()));
      addColumn(own, generated.getLast());
    }
  }

  /** A function that gives no set has one row, and is NULL beside the further rows of others. */
  private Scalar inFirstRow(Scalar value) {
    Scalar one = new Scalar.Constant(1L, SqlType.INT4);
    calls.add(
        new BoundCall(
            Signature.of(SetFunctions.SERIES, TypeKind.INT4, TypeKind.INT4),
            List.of(one, one),
            List.of(new SetFunction.Column("", SqlType.INT4))));
    generated.add(scope.pass().variable(SetFunctions.SERIES, SqlType.INT4));
    return Scalars.when(
        Scalars.test(Form.IS_NULL, generated.getLast()), Scalars.nullOf(value.type()), value);
  }

  private void addColumn(String name, Scalar value) {
    Variable variable =
        value instanceof Variable own && generated.contains(own)
            ? own
            : scope.pass().variable(name, value.type());
    values.add(value);
    columns.add(
        new Output.Item(name, variable, new Operand(variable, functions.getFirst().call()), 0, 0));
  }

  /** A function whose columns the query defines learns them from a first argument, a NULL row. */
  private static BoundCall withColumns(BoundCall call, List<SetFunction.Column> columns) {
    Scalar row =
        Scalars.nullOf(
            SqlType.row(
                columns.stream().map(SetFunction.Column::name).toList(),
                columns.stream().map(SetFunction.Column::type).toList()));
    return new BoundCall(
        call.function(),
        Stream.concat(Stream.of(row), call.arguments().stream()).toList(),
        columns);
  }

  private List<SetFunction.Column> defined(FromItem.RowsFunction function) {
    Set<String> names = new HashSet<>();
    List<SetFunction.Column> defined = new ArrayList<>();
    for (FromItem.ColumnDefinition column : function.columns()) {
      if (!names.add(column.name().text())) {
        throw SqlError.of(
            SqlState.DUPLICATE_COLUMN,
            "column name \"%s\" specified more than once",
            column.name().text());
      }
      defined.add(
          new SetFunction.Column(
              column.name().text(), TypeNames.resolve(column.type(), scope.namespace())));
    }
    return defined;
  }

  private static void checkDefinitions(FromItem.RowsFunction function, int ownColumns) {
    if (function.columns().isEmpty() == (ownColumns == 0)) {
      String problem =
          switch (ownColumns) {
            case 0 -> "required for functions returning \"record\"";
            case 1 -> "only allowed for functions returning \"record\"";
            default -> "redundant for a function with OUT parameters";
          };
      throw SqlError.of(SqlState.SYNTAX_ERROR, "a column definition list is %s", problem)
          .at(function.call().position());
    }
  }
}
