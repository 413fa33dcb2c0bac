package dev.gannet.executor;

import dev.gannet.core.expression.Comparison;
import dev.gannet.core.expression.Expr;
import dev.gannet.core.plan.JoinKey;
import dev.gannet.core.plan.JoinKind;
import dev.gannet.core.plan.PlanNode;
import dev.gannet.core.type.SqlType;
import dev.gannet.executor.rows.Columns;
import java.util.Collections;
import java.util.List;

/**
 * A join of two lists of numbered rows, by nested loops.
 *
 * @param residual whether a probe row matches only build rows with a lower number
 */
record JoinModel(
    JoinKind kind,
    List<JoinKey> keys,
    boolean residual,
    List<List<Object>> probe,
    List<List<Object>> build) {
  PlanNode plan(int id, PlanNode probeInput, PlanNode buildInput) {
    int width = keys.size() + 1;
    Expr lower =
        new Expr.Apply(
            Comparison.GT,
            List.of(
                new Expr.Column(width - 1, SqlType.INT8),
                new Expr.Column(2 * width - 1, SqlType.INT8)),
            SqlType.BOOL);
    List<Integer> outputs =
        switch (kind) {
          case PROBE_SEMI, PROBE_ANTI -> Columns.range(0, width);
          case BUILD_SEMI, BUILD_ANTI -> Columns.range(width, 2 * width);
          case MARK, NULL_AWARE_MARK -> Rows.concat(Columns.range(0, width), List.of(2 * width));
          default -> Columns.range(0, 2 * width);
        };
    List<SqlType> all =
        Rows.concat(Rows.concat(probeInput.types(), buildInput.types()), List.of(SqlType.BOOL));
    return new PlanNode.Join(
        id,
        kind,
        probeInput,
        buildInput,
        keys,
        residual ? lower : Expr.Literal.TRUE,
        Expr.Literal.TRUE,
        outputs,
        Columns.pick(all, outputs));
  }

  boolean violatesCardinality() {
    return kind == JoinKind.SINGLE && probe.stream().anyMatch(row -> partners(row).size() > 1);
  }

  List<List<Object>> rows() {
    List<Object> nulls = Collections.nCopies(keys.size() + 1, null);
    List<List<Object>> pairs =
        probe.stream()
            .flatMap(
                row -> partners(row).stream().map(partner -> Rows.<Object>concat(row, partner)))
            .toList();
    List<List<Object>> paddedProbe =
        probeRows(false).stream().map(row -> Rows.<Object>concat(row, nulls)).toList();
    List<List<Object>> paddedBuild =
        buildRows(false).stream().map(row -> Rows.<Object>concat(nulls, row)).toList();
    return switch (kind) {
      case INNER -> pairs;
      case PROBE_OUTER, SINGLE -> Rows.concat(pairs, paddedProbe);
      case BUILD_OUTER -> Rows.concat(pairs, paddedBuild);
      case FULL_OUTER -> Rows.concat(pairs, Rows.concat(paddedProbe, paddedBuild));
      case PROBE_SEMI, PROBE_ANTI -> probeRows(kind == JoinKind.PROBE_SEMI);
      case BUILD_SEMI, BUILD_ANTI -> buildRows(kind == JoinKind.BUILD_SEMI);
      case MARK, NULL_AWARE_MARK ->
          probe.stream()
              .map(row -> Rows.<Object>concat(row, Collections.singletonList(mark(row))))
              .toList();
    };
  }

  private Long mark(List<Object> row) {
    if (!partners(row).isEmpty()) {
      return 1L;
    }
    boolean unknown =
        kind == JoinKind.NULL_AWARE_MARK
            && build.stream().anyMatch(other -> other.getFirst() == null || row.getFirst() == null);
    return unknown ? null : Long.valueOf(0);
  }

  private List<List<Object>> probeRows(boolean matched) {
    return probe.stream().filter(row -> partners(row).isEmpty() != matched).toList();
  }

  private List<List<Object>> buildRows(boolean matched) {
    return build.stream()
        .filter(row -> probe.stream().anyMatch(other -> matches(other, row)) == matched)
        .toList();
  }

  private List<List<Object>> partners(List<Object> row) {
    return build.stream().filter(other -> matches(row, other)).toList();
  }

  private boolean matches(List<Object> left, List<Object> right) {
    for (JoinKey key : keys) {
      Object a = left.get(key.probeColumn());
      Object b = right.get(key.buildColumn());
      if ((a == null || b == null)
          ? !(key.nullsEqual() && a == null && b == null)
          : Rows.compare(a, b) != 0) {
        return false;
      }
    }
    return !residual || (Long) left.getLast() > (Long) right.getLast();
  }
}
