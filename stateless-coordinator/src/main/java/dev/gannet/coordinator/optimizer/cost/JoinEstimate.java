package dev.gannet.coordinator.optimizer.cost;

import dev.gannet.coordinator.optimizer.algebra.Equality;
import dev.gannet.coordinator.optimizer.algebra.Rel;
import dev.gannet.coordinator.optimizer.cost.ColumnEstimate.Source;
import dev.gannet.core.expression.Expr;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Estimates one join from its inputs. */
final class JoinEstimate {
  /** An anti join that seems to keep nothing usually keeps something, or nobody would ask. */
  private static final double MIN_ANTI_FRACTION = 0.1;

  private final Estimate left;
  private final Estimate right;
  private final List<Equality> keys = new ArrayList<>();
  private final Expr residual;

  JoinEstimate(Estimate left, Estimate right, Expr condition) {
    this.left = left;
    this.right = right;
    BitSet leftIds = left.ids();
    BitSet rightIds = right.ids();
    List<Expr> others = new ArrayList<>();
    for (Expr conjunct : condition.conjuncts()) {
      Equality.between(conjunct, leftIds, rightIds)
          .ifPresentOrElse(keys::add, () -> others.add(conjunct));
    }
    this.residual = Expr.and(others);
  }

  Estimate of(Rel.Join.Kind kind) {
    return switch (kind) {
      case INNER -> Selectivity.filter(keyMatches(), residual);
      case LEFT -> both(Math.max(left.rows(), of(Rel.Join.Kind.INNER).rows()));
      case FULL -> both(Math.max(left.rows() + right.rows(), of(Rel.Join.Kind.INNER).rows()));
      case SEMI -> left.sampled(matchedFraction());
      case ANTI -> left.sampled(Math.max(MIN_ANTI_FRACTION, 1 - matchedFraction()));
      case SINGLE -> both(left.rows());
      case MARK -> left;
    };
  }

  private Estimate both(double rows) {
    Map<Integer, ColumnEstimate> columns = new HashMap<>(left.columns());
    columns.putAll(right.columns());
    return new Estimate(rows, columns);
  }

  private Estimate keyMatches() {
    double rows = left.rows() * right.rows() / keyDomain();
    Map<Integer, ColumnEstimate> columns =
        HashMap.newHashMap(left.columns().size() + right.columns().size());
    for (Estimate side : List.of(left, right)) {
      side.columns()
          .forEach(
              (id, column) -> columns.put(id, column.sampled(side.rows(), rows / side.rows())));
    }
    for (Equality key : keys) {
      ColumnEstimate first = left.of(key.left());
      ColumnEstimate second = right.of(key.right());
      double distinct = Math.clamp(rows, 1, Math.min(first.distinct(), second.distinct()));
      double domain = Math.min(first.domain(), second.domain());
      for (Expr side : List.of(key.left(), key.right())) {
        if (side instanceof Expr.Column column) {
          columns.computeIfPresent(
              column.index(), (_, before) -> before.withValues(distinct, domain));
        }
      }
    }
    return new Estimate(rows, columns);
  }

  /**
   * The different values of all keys together. Several keys between the same two tables are one
   * composite key, which has no more values than the smaller table has rows.
   */
  private double keyDomain() {
    Map<List<Source>, Double> byTables = new HashMap<>();
    double independent = 1;
    for (Equality key : keys) {
      ColumnEstimate first = left.of(key.left());
      ColumnEstimate second = right.of(key.right());
      double domain = Math.max(first.domain(), second.domain());
      Source firstTable = first.source();
      Source secondTable = second.source();
      if (firstTable == null || secondTable == null) {
        independent *= domain;
      } else {
        double most = Math.min(firstTable.rows(), secondTable.rows());
        byTables.merge(
            List.of(firstTable, secondTable),
            domain,
            (one, other) -> Math.max(Math.max(one, other), Math.min(one * other, most)));
      }
    }
    return byTables.values().stream().reduce(independent, (one, other) -> one * other);
  }

  /** The fraction of left rows that have a match. */
  private double matchedFraction() {
    double rightKeys = 1;
    for (Equality key : keys) {
      rightKeys = Math.min(right.rows(), rightKeys * right.of(key.right()).distinct());
    }
    double passes = Selectivity.fraction(both(left.rows()), residual);
    return Math.min(1, rightKeys / keyDomain())
        * (1 - Math.pow(1 - passes, right.rows() / rightKeys));
  }
}
