package dev.gannet.coordinator.binder;

import static java.util.Objects.requireNonNull;

import dev.gannet.coordinator.bound.BoundQuery;
import dev.gannet.coordinator.bound.Relation;
import dev.gannet.coordinator.bound.Scalar;
import dev.gannet.coordinator.bound.Variable;
import dev.gannet.coordinator.parser.Parser;
import dev.gannet.coordinator.syntax.Expression;
import dev.gannet.coordinator.syntax.Query;
import dev.gannet.coordinator.syntax.TypeName;
import dev.gannet.coordinator.syntax.Written;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.expression.Form;
import dev.gannet.core.expression.Operator;
import dev.gannet.core.expression.Signature;
import dev.gannet.core.storage.StoredColumn;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.type.TypeKind;
import dev.gannet.functions.cast.CastContext;
import dev.gannet.functions.cast.Casts;
import dev.gannet.functions.registry.FunctionRegistry;
import dev.gannet.functions.registry.ScalarFunction;
import dev.gannet.functions.registry.Volatility;
import dev.gannet.metadata.ColumnDefault;
import dev.gannet.metadata.Constraint;
import dev.gannet.metadata.DefinedType;
import dev.gannet.metadata.Index;
import dev.gannet.metadata.StoredSql;
import dev.gannet.metadata.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks the SQL that a definition keeps, and pins its names. */
public final class DefinitionBinder {
  /** A query that was found sound, and the form in which it is kept. */
  public record StoredQuery(BoundQuery query, StoredSql sql) {}

  /** A stored text's tree, what its nodes are, and the names as the text sees them. */
  public record Traced<T>(T tree, Trace trace, Namespace namespace) {}

  private final Namespace namespace;

  public DefinitionBinder(Namespace namespace) {
    this.namespace = namespace;
  }

  public StoredQuery query(Written<Query> query) {
    Pins pins = Pins.noting();
    BoundQuery bound = new Binder(namespace.with(pins)).query(query.tree(), ParameterTypes.NONE);
    return new StoredQuery(bound, pins.store(query));
  }

  public BoundQuery query(StoredSql sql) {
    return new Binder(namespace.with(Pins.of(sql)))
        .query(Parser.parseQuery(sql.text()), ParameterTypes.NONE);
  }

  public Traced<Query> traced(StoredSql sql) {
    Trace trace = new Trace(sql);
    Query tree = Parser.parseQuery(sql.text());
    new Binder(namespace.with(Pins.of(sql, trace))).query(tree, ParameterTypes.NONE);
    return new Traced<>(tree, trace, namespace.with(Pins.of(sql)));
  }

  /** One of a table's expressions, as a value for a column if one is given. */
  public Traced<Expression> traced(Table table, StoredSql sql, @Nullable StoredColumn target) {
    Trace trace = new Trace(sql);
    Expression tree = Parser.parseExpression(sql.text());
    new StoredExpressions(root(Pins.NONE), table)
        .bind(
            Pins.of(sql, trace),
            tree,
            id -> Scalars.nullOf(table.column(id).orElseThrow().type()),
            (place, node) ->
                target == null
                    ? place.bind(node)
                    : StoredExpressions.assigned(place, node, target));
    return new Traced<>(tree, trace, namespace.with(Pins.of(sql)));
  }

  public SqlType type(TypeName name) {
    return TypeNames.resolve(name, namespace);
  }

  /** One row of one column: a default that reads no other column. */
  public BoundQuery defaultOf(Table table, StoredColumn column) {
    Scope scope = root(Pins.NONE);
    Variable value = scope.pass().variable(column.name(), column.type());
    Scalar computed = new StoredExpressions(scope, table).value(column, _ -> Scalar.TRUE);
    return new BoundQuery(
        Relations.project(Relations.ONE_ROW, List.of(value), List.of(computed)),
        List.of(new BoundQuery.Column(column.name(), value, 0, 0)),
        List.of(),
        scope.pass().parameters().sessionValues());
  }

  /**
   * Whether a column's default can be assigned to another type. A bare string has the column's own.
   */
  public boolean defaultFits(Table table, StoredColumn column, SqlType type) {
    StoredSql sql = table.defaultOf(column).orElseThrow().expression();
    Operand value =
        new StoredExpressions(root(Pins.NONE), table)
            .bind(sql, id -> Scalars.nullOf(table.column(id).orElseThrow().type()));
    return Casts.allowed(
        value.isUntyped() ? column.type() : value.type(), type, CastContext.ASSIGNMENT);
  }

  public StoredSql columnDefault(StoredColumn column, Written<Expression> value) {
    Pins pins = Pins.noting();
    StoredExpressions.assigned(root(pins).in(Clause.DEFAULT), value.tree(), column);
    return pins.store(value);
  }

  public StoredSql generated(Table table, StoredColumn column, Written<Expression> value) {
    Pins pins = Pins.noting();
    Scope row = row(pins, table, Clause.GENERATED);
    Scalar bound = StoredExpressions.assigned(row, value.tree(), column).value();
    refuseSubqueries(bound, "column generation expression", value);
    requireImmutable(bound, "generation expression is not immutable");
    return pins.store(value);
  }

  public StoredSql check(Table table, Written<Expression> condition) {
    Pins pins = Pins.noting();
    Scalar bound =
        new ExpressionBinder(row(pins, table, Clause.CHECK)).condition("CHECK", condition.tree());
    refuseSubqueries(bound, "check constraint", condition);
    return pins.store(condition);
  }

  public StoredSql domainCheck(DefinedType domain, Written<Expression> condition) {
    Pins pins = Pins.noting();
    refuseSubqueries(
        domainCondition(domain, pins, condition.tree()), "check constraint", condition);
    return pins.store(condition);
  }

  /** A domain's default, or else the condition of one of its checks. */
  public Traced<Expression> tracedInDomain(DefinedType domain, StoredSql sql, boolean isDefault) {
    Trace trace = new Trace(sql);
    trace.ofDomain();
    Expression tree = Parser.parseExpression(sql.text());
    if (isDefault) {
      StoredExpressions.assigned(
          root(Pins.of(sql, trace)).in(Clause.DEFAULT),
          tree,
          new StoredColumn(0, domain.name(), domain.type().base(), false));
    } else {
      domainCondition(domain, Pins.of(sql, trace), tree);
    }
    return new Traced<>(tree, trace, namespace.with(Pins.of(sql)));
  }

  private Scalar domainCondition(DefinedType domain, Pins pins, Expression tree) {
    SqlType base = domain.type().base();
    return new DomainBinder(root(Pins.NONE)).condition(pins, tree, Scalars.nullOf(base), base);
  }

  /** A query of one row that fails if a value of a column breaks a constraint of its domain. */
  public BoundQuery domainTest(Table table, StoredColumn column) {
    return new Binder(namespace)
        .bind(
            ParameterTypes.NONE,
            scope -> {
              List<Variable> row =
                  table.columns().stream()
                      .map(each -> scope.pass().variable(each.name(), each.type()))
                      .toList();
              Variable count = scope.pass().variable("count", SqlType.INT8);
              Scalar checked =
                  new DomainBinder(scope)
                      .checked(
                          row.get(table.columns().indexOf(column)), column.type(), Scalar.TRUE);
              Relation rows =
                  new Relation.Aggregate(
                      new Relation.Scan(
                          table.oid(), table.name(), table.name(), table.columns(), row),
                      List.of(),
                      List.of(
                          new Relation.Measure(
                              count,
                              Signature.of("count", TypeKind.UNKNOWN),
                              List.of(checked),
                              false,
                              Scalar.TRUE)));
              return new Output(
                  rows,
                  List.of(
                      new Output.Item(
                          "count",
                          count,
                          new Operand(count, new Expression.NullLiteral(0)),
                          0,
                          0)));
            });
  }

  public StoredSql indexKey(Table table, Written<Expression> key) {
    Pins pins = Pins.noting();
    Scalar bound = row(pins, table, Clause.INDEX_KEY).bind(key.tree()).value();
    refuseSubqueries(bound, "index expression", key);
    requireImmutable(bound, "functions in index expression must be marked IMMUTABLE");
    return pins.store(key);
  }

  public StoredSql indexPredicate(Table table, Written<Expression> predicate) {
    Pins pins = Pins.noting();
    Scalar bound =
        new ExpressionBinder(row(pins, table, Clause.INDEX_PREDICATE))
            .condition("WHERE", predicate.tree());
    refuseSubqueries(bound, "index predicate", predicate);
    requireImmutable(bound, "functions in index predicate must be marked IMMUTABLE");
    return pins.store(predicate);
  }

  /** The name that a select list would give an expression. */
  public static String nameOf(Expression expression) {
    return ColumnNames.of(expression, Map.of());
  }

  /** Raises the error, if any, that a table's expressions have with its present column types. */
  public void recheck(Table table) {
    Scope scope = root(Pins.NONE);
    StoredExpressions stored = new StoredExpressions(scope, table);
    IntFunction<Scalar> row = id -> Scalars.nullOf(table.column(id).orElseThrow().type());
    table.columns().forEach(column -> stored.value(column, row));
    for (Constraint check : table.constraints(Constraint.Type.CHECK)) {
      scope.coercion().condition("CHECK", stored.bind(requireNonNull(check.condition()), row));
    }
    table.indexes().stream().flatMap(Index::expressions).forEach(sql -> stored.bind(sql, row));
  }

  /** Whether a column's default gives every row of one statement the same value. */
  public boolean hasUniformDefault(Table table, StoredColumn column) {
    Scope scope = root(Pins.NONE);
    if (table.defaultOf(column).filter(ColumnDefault::isGenerated).isPresent()) {
      return false;
    }
    new StoredExpressions(scope, table).value(column, _ -> Scalar.TRUE);
    return scope.pass().volatileCalls() == 0;
  }

  private Scope root(Pins pins) {
    return Scope.root(new Pass(ParameterTypes.NONE, Set.of()), namespace.with(pins));
  }

  private Scope row(Pins pins, Table table, Clause clause) {
    Scope root = root(pins).in(clause);
    pins.note(StoredSql.ROW, table);
    List<Range.Field> fields =
        table.columns().stream()
            .map(column -> StoredExpressions.field(root, table, column, column.name()))
            .toList();
    return root.seeing(List.of(Range.of(table.name(), table, fields)));
  }

  private static void refuseSubqueries(Scalar value, String place, Written<Expression> source) {
    if (nodes(value)
        .anyMatch(
            node ->
                node instanceof Scalar.Subquery
                    || node instanceof Scalar.Exists
                    || node instanceof Scalar.Any)) {
      throw SqlError.of(SqlState.FEATURE_NOT_SUPPORTED, "cannot use subquery in %s", place)
          .at(source.start());
    }
  }

  /** A parameter here is a value of the session, such as its time or time zone. */
  private static void requireImmutable(Scalar value, String message) {
    if (nodes(value).anyMatch(node -> node instanceof Scalar.Parameter || isMutableCall(node))) {
      throw SqlError.of(SqlState.INVALID_OBJECT_DEFINITION, "%s", message);
    }
  }

  private static boolean isMutableCall(Scalar node) {
    if (!(node instanceof Scalar.Apply(Operator operator, List<Scalar> arguments, SqlType type))) {
      return false;
    }
    if (!(operator instanceof Signature signature)) {
      return (operator == Form.CAST || operator == Form.ASSIGN) && arguments.size() > 1;
    }
    ScalarFunction function = FunctionRegistry.builtIn().scalar(signature);
    return function.volatility() != Volatility.IMMUTABLE
        || (function.zoned()
            && Stream.concat(Stream.of(type), arguments.stream().map(Scalar::type))
                .anyMatch(each -> each.contains(part -> part.kind() == TypeKind.TIMESTAMPTZ)));
  }

  private static Stream<Scalar> nodes(Scalar root) {
    List<Scalar> all = new ArrayList<>(List.of(root));
    for (int i = 0; i < all.size(); i++) {
      if (all.get(i) instanceof Scalar.Apply apply) {
        all.addAll(apply.arguments());
      } else if (all.get(i) instanceof Scalar.Inlined call) {
        all.addAll(call.arguments());
        all.add(call.body());
      }
    }
    return all.stream();
  }
}
