package dev.gannet.coordinator.parser;

import com.google.common.collect.Streams;
import com.google.common.graph.Traverser;
import dev.gannet.coordinator.syntax.Expression;
import dev.gannet.coordinator.syntax.FromItem;
import dev.gannet.coordinator.syntax.QualifiedName;
import dev.gannet.coordinator.syntax.Query;
import dev.gannet.coordinator.syntax.QueryBody;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.functions.registry.AggregateFunction;
import dev.gannet.functions.registry.FunctionRegistry;
import java.util.List;
import java.util.stream.Stream;

/**
 * Finds the relations that one locking clause is about, and refuses the queries that PostgreSQL
 * does.
 */
final class RowLockTargets {
  /** An item of FROM that is no join, and whether an outer join may pad it with NULLs. */
  private record Leaf(FromItem item, boolean nullable) {
    boolean isCalled(String name) {
      if (item instanceof FromItem.Named named) {
        return name.equals(
            named.alias() == null ? named.name().name() : named.alias().name().text());
      }
      return item instanceof FromItem.Derived derived
          && derived.alias() != null
          && derived.alias().name().text().equals(name);
    }
  }

  private final String clause;

  RowLockTargets(String clause) {
    this.clause = clause;
  }

  /** Those under the items that OF names, or under all if it names none. */
  List<QualifiedName> of(QueryBody body, List<QualifiedName> only) {
    if (body instanceof Query query) {
      return of(query.body(), only);
    } else if (body instanceof QueryBody.ValuesList) {
      throw misapplied("VALUES");
    }
    List<Leaf> leaves = leaves(body).toList();
    return (only.isEmpty() ? leaves.stream() : only.stream().map(name -> named(name, leaves)))
        .flatMap(this::relations)
        .toList();
  }

  private Stream<Leaf> leaves(QueryBody body) {
    if (body instanceof Query query) {
      return leaves(query.body());
    } else if (body instanceof QueryBody.Combination) {
      throw refused("UNION/INTERSECT/EXCEPT");
    } else if (body instanceof QueryBody.Select select) {
      requireRowsOfTables(select);
      return select.from().stream().flatMap(item -> leaves(item, false));
    }
    return Stream.empty();
  }

  private void requireRowsOfTables(QueryBody.Select select) {
    if (select.distinct()) {
      throw refused("DISTINCT clause");
    } else if (select.groupBy() != null) {
      throw refused("GROUP BY clause");
    } else if (select.having() != null) {
      throw refused("HAVING clause");
    }
    List<Expression> targets = select.targets().stream().map(QueryBody.Target::expression).toList();
    List<Expression.Call> calls =
        Streams.stream(
                Traverser.<Expression>forTree(Expression::children).depthFirstPreOrder(targets))
            .filter(Expression.Call.class::isInstance)
            .map(Expression.Call.class::cast)
            .toList();
    if (calls.stream().anyMatch(RowLockTargets::isAggregate)) {
      throw refused("aggregate functions");
    } else if (calls.stream().anyMatch(call -> call.over() != null)) {
      throw refused("window functions");
    }
  }

  private static boolean isAggregate(Expression.Call call) {
    return call.over() == null
        && FunctionRegistry.builtIn().overloads(call.name().name()).stream()
            .anyMatch(AggregateFunction.class::isInstance);
  }

  private static Stream<Leaf> leaves(FromItem item, boolean nullable) {
    if (!(item instanceof FromItem.Joined join)) {
      return Stream.of(new Leaf(item, nullable));
    }
    boolean full = join.kind() == FromItem.Joined.Kind.FULL;
    return Stream.concat(
        leaves(join.left(), nullable || full || join.kind() == FromItem.Joined.Kind.RIGHT),
        leaves(join.right(), nullable || full || join.kind() == FromItem.Joined.Kind.LEFT));
  }

  private Stream<QualifiedName> relations(Leaf leaf) {
    if (leaf.item() instanceof FromItem.Derived derived) {
      return leaves(derived.query())
          .map(inner -> new Leaf(inner.item(), leaf.nullable() || inner.nullable()))
          .flatMap(this::relations);
    } else if (leaf.item() instanceof FromItem.Named named) {
      if (leaf.nullable()) {
        throw misapplied("the nullable side of an outer join");
      }
      return Stream.of(named.name());
    }
    return Stream.empty();
  }

  private Leaf named(QualifiedName name, List<Leaf> leaves) {
    if (!name.qualifiers().isEmpty()) {
      throw SqlError.of(SqlState.SYNTAX_ERROR, "%s must specify unqualified relation names", clause)
          .at(name.position());
    }
    return leaves.stream()
        .filter(leaf -> leaf.isCalled(name.name()))
        .findFirst()
        .orElseThrow(
            () ->
                SqlError.of(
                        SqlState.UNDEFINED_TABLE,
                        "relation \"%s\" in %s clause not found in FROM clause",
                        name.name(),
                        clause)
                    .at(name.position()));
  }

  private SqlError refused(String what) {
    return SqlError.of(SqlState.FEATURE_NOT_SUPPORTED, "%s is not allowed with %s", clause, what);
  }

  private SqlError misapplied(String what) {
    return SqlError.of(SqlState.FEATURE_NOT_SUPPORTED, "%s cannot be applied to %s", clause, what);
  }
}
