package dev.gannet.coordinator.binder;

import dev.gannet.coordinator.binder.FromBinder.Sources;
import dev.gannet.coordinator.binder.Targets.Entry;
import dev.gannet.coordinator.bound.Relation;
import dev.gannet.coordinator.bound.Scalar;
import dev.gannet.coordinator.bound.Variable;
import dev.gannet.coordinator.syntax.Expression;
import dev.gannet.coordinator.syntax.Query;
import dev.gannet.coordinator.syntax.QueryBody;
import dev.gannet.coordinator.syntax.QueryBody.Select;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.type.SqlType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Binds a SELECT, in PostgreSQL's order of clauses, and stacks its relations in SQL's. */
final class SelectBinder {
  private static final int MAX_COLUMNS = 1664;

  private final Scope level;
  private final Query query;
  private final boolean leaveUntyped;

  SelectBinder(Scope level, Query query, boolean leaveUntyped) {
    this.level = level;
    this.query = query;
    this.leaveUntyped = leaveUntyped;
  }

  static void checkWidth(int columns) {
    if (columns > MAX_COLUMNS) {
      throw SqlError.of(
          SqlState.TOO_MANY_COLUMNS, "target lists can have at most %d entries", MAX_COLUMNS);
    }
  }

  Output select(Select select) {
    return select(select, new FromBinder(level).list(select.from()));
  }

  /** Applies the query's ORDER BY and LIMIT to a body that is no SELECT. */
  Output allOf(Output body, @Nullable String name) {
    if (query.orderBy().isEmpty() && query.offset() == null && query.limit() == null) {
      return body;
    }
    int position = body.columns().isEmpty() ? 0 : body.columns().getFirst().operand().position();
    QueryBody.Target star = new QueryBody.Target(new Expression.Star(List.of(), position), null);
    return select(
        new Select(false, List.of(star), List.of(), null, null, null),
        new FromBinder(level).sources(body, name, null, null));
  }

  Output ofSetOperation(Output body) {
    Output output = allOf(body, null);
    for (Query.SortItem item : query.orderBy()) {
      Expression key = item.expression();
      if (!(key instanceof Expression.ColumnName || key instanceof Expression.NumberLiteral)) {
        throw SqlError.of(
                SqlState.FEATURE_NOT_SUPPORTED, "invalid UNION/INTERSECT/EXCEPT ORDER BY clause")
            .detail("Only result column names can be used, not expressions or functions.")
            .hint(
                "Add the expression/function to every SELECT, or move the UNION into a FROM"
                    + " clause.")
            .at(key.start());
      }
    }
    return output;
  }

  private Output select(Select select, Sources sources) {
    Scope scope = level.seeing(sources.ranges());
    QueryLevel own = scope.level();
    select.windows().forEach(own.namedWindows()::define);
    Targets targets = new Targets(scope.in(Clause.SELECT));
    select.targets().forEach(targets::add);
    Scalar where = condition(scope.in(Clause.WHERE), select.where());
    Scalar having = condition(scope.in(Clause.HAVING), select.having());
    SortClauses order = new SortClauses(scope, query, select, targets);
    GroupingSets groupBy = new GroupingSets(select.groupBy(), targets, own.equivalence());
    Scalar offset = rowCount(scope.in(Clause.OFFSET), query.offset());
    Scalar limit = rowCount(scope.in(Clause.LIMIT), query.limit());
    own.namedWindows().all().forEach(new WindowBinder(scope)::check);
    for (int i = 0; i < targets.entries().size(); i++) {
      if (!leaveUntyped || select.distinct() || order.uses(i)) {
        targets.typed(i);
      }
    }

    Relation rows = filter(sources.relation(), where);
    List<Scalar> values = targets.entries().stream().map(SelectBinder::value).toList();
    UnaryOperator<Scalar> grouped = UnaryOperator.identity();
    if (select.groupBy() != null
        || having != null
        || !own.measures().isEmpty()
        || !own.groupingTests().isEmpty()) {
      Grouping grouping = new Grouping(scope, groupBy);
      grouped = grouping::rewrite;
      values = values.stream().map(grouping::rewriteTarget).toList();
      rows = filter(grouping.over(rows), having == null ? null : grouping.rewrite(having));
    }
    Output output = project(beforeSelectList(rows, own, grouped), targets.entries(), values);
    output = order.distinct(output);
    if (query.withTies()) {
      output =
          order.throughTies(
              output,
              () -> rowCount(scope.in(Clause.OFFSET), query.offset()),
              () -> rowCount(scope.in(Clause.LIMIT), query.limit()));
      limit = Scalars.nullOf(SqlType.INT8);
    }
    rows = order.sorted(output);
    if (query.offset() != null || query.limit() != null) {
      rows = new Relation.Limit(rows, offset, limit);
    }
    return output.with(rows).firstColumns(targets.visible());
  }

  /** Adds the columns that a select list needs computed first: windows, sets, volatile operands. */
  static Relation beforeSelectList(
      Relation input, QueryLevel level, UnaryOperator<Scalar> grouped) {
    Relation rows = input;
    for (WindowGroup window : level.windows()) {
      rows = window.over(rows, grouped);
    }
    rows = SetCallBinder.overRows(rows, level.setCalls(), grouped);
    for (Relation.Assignment operand : level.operands()) {
      rows = Relations.extend(rows, operand.variable(), grouped.apply(operand.value()));
    }
    return rows;
  }

  private static @Nullable Scalar condition(Scope scope, @Nullable Expression condition) {
    return condition == null
        ? null
        : new ExpressionBinder(scope).condition(scope.clause().label(), condition);
  }

  private static Relation filter(Relation input, @Nullable Scalar condition) {
    return condition == null ? input : new Relation.Filter(input, condition);
  }

  private static Scalar rowCount(Scope scope, @Nullable Expression count) {
    if (count == null) {
      return Scalars.nullOf(SqlType.INT8);
    }
    int mark = scope.references().mark();
    String clause = scope.clause().label();
    Scalar value = scope.coercion().argument(clause, scope.bind(count), SqlType.INT8);
    Optional<References.Reference> column =
        scope.references().first(mark, References.Kind.COLUMN, scope.level());
    if (column.isPresent()) {
      throw SqlError.of(
              SqlState.INVALID_COLUMN_REFERENCE,
              "argument of %s must not contain variables",
              clause)
          .at(column.get().position());
    }
    return value;
  }

  /** An entry that is left untyped is computed by the query's reader, so here it is NULL. */
  private static Scalar value(Entry entry) {
    return entry.operand().isUntyped() ? Scalars.nullOf(SqlType.TEXT) : entry.operand().value();
  }

  private Output project(Relation input, List<Entry> entries, List<Scalar> values) {
    List<Output.Item> columns = new ArrayList<>();
    for (Entry entry : entries) {
      Scalar value = values.get(columns.size());
      String label = value instanceof Variable passed ? passed.name() : entry.name();
      Variable variable = level.pass().variable(label, value.type());
      Operand operand =
          entry.operand().isUntyped() ? entry.operand() : entry.operand().with(variable);
      columns.add(
          new Output.Item(entry.name(), variable, operand, entry.tableOid(), entry.columnNumber()));
    }
    List<Variable> variables = columns.stream().map(Output.Item::variable).toList();
    return new Output(Relations.project(input, variables, values), columns);
  }
}
