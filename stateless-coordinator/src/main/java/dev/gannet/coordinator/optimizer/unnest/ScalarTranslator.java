package dev.gannet.coordinator.optimizer.unnest;

import dev.gannet.coordinator.bound.Relation;
import dev.gannet.coordinator.bound.Scalar;
import dev.gannet.coordinator.bound.Variable;
import dev.gannet.coordinator.optimizer.algebra.Exprs;
import dev.gannet.coordinator.optimizer.algebra.Rel;
import dev.gannet.coordinator.optimizer.algebra.Workspace;
import dev.gannet.coordinator.optimizer.simplify.Simplifier;
import dev.gannet.core.expression.Expr;
import dev.gannet.core.expression.Expr.Column;
import dev.gannet.core.expression.Form;
import dev.gannet.core.expression.Operator;
import dev.gannet.core.type.SqlType;
import dev.gannet.functions.evaluation.Effects;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Translates scalars, and hands each subquery in them to the relation that is to compute it. */
final class ScalarTranslator {
  /** Picks the host of a subquery that reads these outer columns, if there can be one. */
  private interface Hosts {
    Optional<Host> reading(Set<Column> columns);
  }

  /**
   * Where in an expression a scalar stands.
   *
   * @param guard true for the rows on which it is evaluated; null if that is not to be tracked
   * @param nullIsFalse whether it only matters if the value is true
   */
  private record Position(Hosts hosts, @Nullable Expr guard, boolean nullIsFalse) {
    Expr guardOrTrue() {
      return guard == null ? Expr.Literal.TRUE : guard;
    }
  }

  private final Workspace workspace;
  private final Function<Relation, Rel> relations;
  private final Map<Integer, Column> columns = new HashMap<>();

  ScalarTranslator(Workspace workspace, Function<Relation, Rel> relations) {
    this.workspace = workspace;
    this.relations = relations;
  }

  Column column(Variable variable) {
    return columns.computeIfAbsent(variable.id(), _ -> workspace.newColumn(variable.type()));
  }

  Expr value(Scalar scalar, Host host) {
    return value(scalar, host, Expr.Literal.TRUE);
  }

  /** The value of a scalar that is only needed where a guard is true. */
  Expr value(Scalar scalar, Host host, Expr guard) {
    Position position =
        new Position(_ -> Optional.of(host), narrowed(Expr.Literal.TRUE, guard), false);
    return Simplifier.simplify(translate(scalar, position));
  }

  /** The conjuncts of a condition that hold no subquery. */
  Expr plainConditions(Scalar condition) {
    Position position = new Position(_ -> Optional.empty(), null, true);
    return Simplifier.simplifyCondition(
        Expr.and(
            conjuncts(condition)
                .filter(conjunct -> !hasSubquery(conjunct))
                .map(conjunct -> translate(conjunct, position))
                .toList()));
  }

  static List<Scalar> conditionsWithSubqueries(Scalar condition) {
    return conjuncts(condition).filter(ScalarTranslator::hasSubquery).toList();
  }

  /** Keeps only the host's rows that pass a condition, by a semi or anti join if it is one. */
  void restrict(Host host, Scalar condition) {
    boolean negated = false;
    Scalar operand = condition;
    while (operand instanceof Scalar.Apply apply && apply.operator() == Form.NOT) {
      negated = !negated;
      operand = apply.arguments().getFirst();
    }
    if (operand instanceof Scalar.Exists(Relation query)) {
      host.restrictToMatches(relations.apply(query), Expr.Literal.TRUE, negated);
    } else if (operand instanceof Scalar.Any(Relation query, Scalar test)) {
      host.restrictToMatches(relations.apply(query), value(test, host), negated);
    } else {
      host.restrict(
          translate(condition, new Position(_ -> Optional.of(host), Expr.Literal.TRUE, true)));
    }
  }

  /** A join condition, unless one of its subqueries reads both sides. */
  Optional<Expr> conditionOnEitherSide(Scalar condition, Host left, Host right) {
    Host leftTrial = new Host(workspace, left.rel());
    Host rightTrial = new Host(workspace, right.rel());
    List<Set<Column>> readingBoth = new ArrayList<>();
    Hosts hosts =
        read -> {
          if (!rightTrial.givesAny(read)) {
            return Optional.of(leftTrial);
          }
          if (!leftTrial.givesAny(read)) {
            return Optional.of(rightTrial);
          }
          readingBoth.add(read);
          return Optional.empty();
        };
    Expr translated = translate(condition, new Position(hosts, null, true));
    if (!readingBoth.isEmpty()) {
      return Optional.empty();
    }
    left.replace(leftTrial.rel());
    right.replace(rightTrial.rel());
    return Optional.of(Simplifier.simplifyCondition(translated));
  }

  /** A subquery that finds no host gives NULL: whoever refused it discards the whole result. */
  private Expr translate(Scalar scalar, Position position) {
    return switch (scalar) {
      case Variable variable -> column(variable);
      case Scalar.Constant(Object value, SqlType type) -> new Expr.Literal(value, type);
      case Scalar.Parameter(int index, SqlType type) -> new Expr.Parameter(index, type);
      case Scalar.Apply apply -> apply(apply, position);
      case Scalar.Inlined call -> inlined(call, position);
      case Scalar.Subquery(Relation query) -> {
        Rel rel = relations.apply(query);
        Column result = column(query.outputs().getFirst());
        yield position
            .hosts()
            .reading(workspace.freeColumns(rel))
            .map(host -> host.scalar(rel, result, position.guardOrTrue()))
            .orElse(Exprs.nullOf(result.type()));
      }
      case Scalar.Exists(Relation query) ->
          any(relations.apply(query), Expr.Literal.TRUE, position);
      case Scalar.Any(Relation query, Scalar test) ->
          any(
              relations.apply(query),
              Simplifier.simplify(
                  translate(test, new Position(position.hosts(), position.guard(), false))),
              position);
    };
  }

  /** The arguments become columns of a host, so that each is computed once. */
  private Expr inlined(Scalar.Inlined call, Position position) {
    List<Rel.Assignment> arguments = new ArrayList<>();
    Set<Column> read = new HashSet<>();
    for (Variable parameter : call.parameters()) {
      Expr value =
          translate(
              call.arguments().get(arguments.size()),
              new Position(position.hosts(), position.guard(), false));
      Exprs.forEachColumn(value, read::add);
      Expr guarded =
          Effects.canFail(value)
              ? Exprs.when(position.guardOrTrue(), value, Exprs.nullOf(value.type()))
              : value;
      arguments.add(new Rel.Assignment(column(parameter), Simplifier.simplify(guarded)));
    }
    Host host = position.hosts().reading(read).orElse(null);
    if (host == null) {
      return Exprs.nullOf(call.type());
    }
    host.replace(host.rel().extend(arguments));
    return translate(call.body(), position);
  }

  private Expr any(Rel query, Expr test, Position position) {
    return position
        .hosts()
        .reading(workspace.freeColumns(query.filter(test)))
        .map(host -> host.any(query, test, position.guardOrTrue(), position.nullIsFalse()))
        .orElse(Exprs.nullOf(SqlType.BOOL));
  }

  private Expr apply(Scalar.Apply apply, Position position) {
    Operator operator = apply.operator();
    int count = apply.arguments().size();
    List<Expr> arguments = new ArrayList<>(count);
    for (Scalar argument : apply.arguments()) {
      Position inner = position;
      if (hasSubquery(argument)) {
        boolean isCondition =
            operator == Form.CASE && arguments.size() % 2 == 0 && arguments.size() < count - 1;
        boolean isConnective = operator == Form.AND || operator == Form.OR;
        inner =
            new Position(
                position.hosts(),
                position.guard() == null ? null : guardAfter(operator, arguments, position.guard()),
                isCondition || (isConnective && position.nullIsFalse()));
      }
      arguments.add(translate(argument, inner));
    }
    return new Expr.Apply(operator, arguments, apply.type());
  }

  /** The rows on which the argument after these is evaluated. */
  private static Expr guardAfter(Operator operator, List<Expr> earlier, Expr outerGuard) {
    Expr guard = outerGuard;
    for (int i = 0; i < earlier.size(); i++) {
      Expr argument = earlier.get(i);
      if (operator == Form.CASE && i % 2 == 0) {
        guard = narrowed(guard, i == earlier.size() - 1 ? argument : isNotTrue(argument));
      } else if (operator == Form.OR) {
        guard = narrowed(guard, isNotTrue(argument));
      } else if (operator == Form.AND) {
        guard = narrowed(guard, isNotTrue(Exprs.not(argument)));
      } else if (operator == Form.COALESCE) {
        guard = narrowed(guard, Exprs.isNull(argument));
      }
    }
    return guard;
  }

  /** A CASE rather than an AND, which later phases would split and reorder. */
  private static Expr narrowed(Expr guard, Expr condition) {
    return Effects.isVolatile(condition) ? guard : Exprs.when(guard, condition, Expr.Literal.FALSE);
  }

  private static Expr isNotTrue(Expr condition) {
    return Exprs.when(condition, Expr.Literal.FALSE, Expr.Literal.TRUE);
  }

  private static Stream<Scalar> conjuncts(Scalar condition) {
    return condition instanceof Scalar.Apply apply && apply.operator() == Form.AND
        ? apply.arguments().stream().flatMap(ScalarTranslator::conjuncts)
        : Stream.of(condition);
  }

  static boolean hasSubquery(Scalar scalar) {
    return switch (scalar) {
      case Variable _, Scalar.Constant _, Scalar.Parameter _ -> false;
      case Scalar.Apply apply -> apply.arguments().stream().anyMatch(ScalarTranslator::hasSubquery);
      case Scalar.Subquery _, Scalar.Exists _, Scalar.Any _, Scalar.Inlined _ -> true;
    };
  }
}
