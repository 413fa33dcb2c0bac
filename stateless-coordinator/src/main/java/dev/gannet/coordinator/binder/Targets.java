package dev.gannet.coordinator.binder;

import dev.gannet.coordinator.binder.References.Reference;
import dev.gannet.coordinator.bound.Scalar;
import dev.gannet.coordinator.syntax.Expression;
import dev.gannet.coordinator.syntax.QualifiedName;
import dev.gannet.coordinator.syntax.QueryBody;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.type.TypeKind;
import java.util.ArrayList;
import java.util.List;

/** A select list, followed by the expressions that only ORDER BY needs. */
final class Targets {
  /** One expression to compute, and what it reads. */
  record Entry(
      String name, Operand operand, List<Reference> reads, int tableOid, int columnNumber) {}

  private final Scope scope;
  private final List<Entry> entries = new ArrayList<>();
  private int visible;

  Targets(Scope scope) {
    this.scope = scope;
  }

  List<Entry> entries() {
    return entries;
  }

  /** How many of the entries are columns of the result. */
  int visible() {
    return visible;
  }

  void add(QueryBody.Target target) {
    Expression expression = target.expression();
    ColumnLookup lookup = new ColumnLookup(scope);
    if (expression instanceof Expression.Star star) {
      lookup.expand(star).forEach(column -> addColumn(column, column.field().name(), star));
    } else if (expression instanceof Expression.FieldOf all && all.field() == null) {
      int mark = scope.references().mark();
      new RowBinder(scope)
          .expand(all)
          .forEach(
              (name, value) ->
                  entries.add(
                      new Entry(
                          name, new Operand(value, all), scope.references().since(mark), 0, 0)));
    } else if (expression instanceof Expression.ColumnName(QualifiedName name)) {
      addColumn(
          lookup.column(name), target.alias() == null ? name.name() : target.alias(), expression);
    } else {
      int mark = scope.references().mark();
      Operand operand = scope.bind(expression);
      String name =
          target.alias() == null
              ? ColumnNames.of(expression, scope.level().subqueryNames())
              : target.alias();
      entries.add(new Entry(name, operand, scope.references().since(mark), 0, 0));
    }
    visible = entries.size();
    SelectBinder.checkWidth(visible);
  }

  private void addColumn(ColumnLookup.Found column, String name, Expression source) {
    Range.Field field = column.field();
    Operand operand = new Operand(column.value(), source);
    entries.add(new Entry(name, operand, List.of(), field.tableOid(), field.columnNumber()));
  }

  /** Makes an entry text if it has no type yet, and gives its value. */
  Scalar typed(int index) {
    Entry entry = entries.get(index);
    Operand typed = entry.operand().with(scope.coercion().typed(entry.operand()));
    entries.set(
        index,
        new Entry(entry.name(), typed, entry.reads(), entry.tableOid(), entry.columnNumber()));
    return typed.value();
  }

  /** The index of the entry that an ORDER BY key denotes, which is added if it is new. */
  int sortKey(Expression key) {
    int named = byNameOrNumber(key, Clause.ORDER_BY);
    if (named >= 0) {
      return named;
    }
    Operand operand = scope.in(Clause.ORDER_BY).bind(key);
    for (int i = 0; i < entries.size(); i++) {
      if (same(entries.get(i).operand(), operand)) {
        return i;
      }
    }
    entries.add(new Entry("?column?", operand, List.of(), 0, 0));
    return entries.size() - 1;
  }

  /** The value of a GROUP BY key. Here a column of the input goes before one of the output. */
  Scalar groupKey(Expression key) {
    boolean inputColumn =
        key instanceof Expression.ColumnName(QualifiedName name)
            && name.qualifiers().isEmpty()
            && new ColumnLookup(scope).hasLocal(name);
    int index = inputColumn ? -1 : byNameOrNumber(key, Clause.GROUP_BY);
    if (index < 0) {
      return scope.coercion().typed(scope.in(Clause.GROUP_BY).bind(key));
    }
    for (Reference read : entries.get(index).reads()) {
      if (read.level() == scope.level() && read.kind() == References.Kind.AGGREGATE) {
        throw AggregateBinder.notAllowed("aggregate functions", Clause.GROUP_BY, read.position());
      } else if (read.level() == scope.level() && read.kind() == References.Kind.WINDOW) {
        throw WindowBinder.notAllowed(Clause.GROUP_BY, read.position());
      } else if (read.kind() == References.Kind.OPERAND && read.level() == scope.level()) {
        throw ExpressionBinder.volatileOperand(read.position());
      }
    }
    return typed(index);
  }

  /** The output column that a bare name or a number denotes, or -1. */
  private int byNameOrNumber(Expression key, Clause clause) {
    if (key instanceof Expression.ColumnName(QualifiedName name) && name.qualifiers().isEmpty()) {
      return byName(name, clause);
    } else if (!(key instanceof Expression.NumberLiteral
        || key instanceof Expression.StringLiteral
        || key instanceof Expression.BooleanLiteral
        || key instanceof Expression.NullLiteral)) {
      return -1;
    }
    Operand constant = scope.bind(key);
    if (constant.kind() != TypeKind.INT4
        || !(constant.value() instanceof Scalar.Constant(Long number, _))) {
      throw SqlError.of(SqlState.SYNTAX_ERROR, "non-integer constant in %s", clause.label())
          .at(key.position());
    } else if (number < 1 || number > visible) {
      throw SqlError.of(
              SqlState.INVALID_COLUMN_REFERENCE,
              "%s position %d is not in select list",
              clause.label(),
              number)
          .at(key.position());
    }
    return number.intValue() - 1;
  }

  private boolean same(Operand left, Operand right) {
    return scope.level().equivalence().same(left.value(), right.value());
  }

  private int byName(QualifiedName name, Clause clause) {
    int found = -1;
    for (int i = 0; i < visible; i++) {
      Entry entry = entries.get(i);
      boolean named = entry.name().equals(name.name());
      if (named && found < 0) {
        found = i;
      } else if (named && !same(entry.operand(), entries.get(found).operand())) {
        throw SqlError.of(SqlState.AMBIGUOUS_COLUMN, "%s \"%s\" is ambiguous", clause.label(), name)
            .at(name.position());
      }
    }
    return found;
  }
}
