package dev.gannet.executor.join;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.expression.Expr;
import dev.gannet.core.plan.JoinKey;
import dev.gannet.core.plan.JoinKind;
import dev.gannet.core.plan.PlanNode;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.vector.Batch;
import dev.gannet.core.vector.LongVector;
import dev.gannet.core.vector.Scratch;
import dev.gannet.core.vector.Vector;
import dev.gannet.executor.pipeline.Transform;
import dev.gannet.executor.rows.Batches;
import dev.gannet.executor.rows.ColumnCondition;
import dev.gannet.executor.rows.Columns;
import dev.gannet.functions.evaluation.Projection;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Matches probe batches with a built table. For each batch it goes through the matching pairs,
 * giving them or only noting them, and then gives the probe rows that the kind of join asks for.
 */
public final class JoinProbe implements Transform {
  /** A probe row's partner, while it has none. */
  private static final int UNMATCHED = -1;

  /** The same, once a mark join's test has been NULL for it. */
  private static final int UNKNOWN = -2;

  private static final int[] NO_ROWS = {};

  private final JoinKind kind;
  private final JoinTable table;
  private final List<Integer> keyColumns;
  private final KeyLookup.Finder finder;
  private final int probeWidth;
  private final List<Integer> outputs;
  private final @Nullable ColumnCondition residual;
  private final List<Integer> testColumns;
  private final @Nullable Projection test;
  private final Pairs pairs;
  private final boolean givesPairs;
  private final boolean givesProbeRows;

  private Batch probe = Batches.EMPTY;

  /** For each probe row, a build row that it matched. */
  private int[] partners = NO_ROWS;

  private boolean probeRowsPending;

  /** The residual and the test have their parameters bound. */
  public JoinProbe(PlanNode.Join join, Expr residual, Expr test, JoinTable table, int batchRows) {
    this.table = table;
    kind = join.kind();
    keyColumns = join.keys().stream().map(JoinKey::probeColumn).toList();
    List<SqlType> probeTypes = join.probe().types();
    finder = table.lookup().finder(Columns.pick(probeTypes, keyColumns));
    probeWidth = probeTypes.size();
    outputs = join.outputs();
    this.residual = residual.equals(Expr.Literal.TRUE) ? null : new ColumnCondition(residual);
    testColumns = Columns.readBy(test);
    this.test =
        test.equals(Expr.Literal.TRUE)
            ? null
            : Projection.compile(List.of(test.remap(testColumns::indexOf)));
    pairs = new Pairs(table, batchRows);
    givesPairs =
        switch (kind) {
          case INNER, BUILD_OUTER -> true;
          // With at most one partner each, the probe rows can be given once, as they are.
          case PROBE_OUTER, FULL_OUTER -> !table.isUnique();
          case PROBE_SEMI, PROBE_ANTI, BUILD_SEMI, BUILD_ANTI, SINGLE, MARK, NULL_AWARE_MARK ->
              false;
        };
    givesProbeRows = kind == JoinKind.PROBE_SEMI || !JoinRules.ignoresUnmatchedProbeRows(kind);
  }

  @Override
  public boolean isSatisfied() {
    return table.hasNoKey() && JoinRules.ignoresUnmatchedProbeRows(kind);
  }

  @Override
  public void push(Batch input, Scratch scratch) {
    probe = input;
    int[] positions = scratch.ints(input.size());
    int[] ids = scratch.ints(input.size());
    int found = finder.find(input.select(keyColumns), positions, ids, scratch);
    if (givesProbeRows) {
      partners = scratch.ints(input.size());
      Arrays.fill(partners, 0, input.size(), UNMATCHED);
      probeRowsPending = true;
    }
    if (givesPairs || residual != null || test != null || JoinRules.padsProbeRows(kind)) {
      pairs.reset(positions, ids, found);
    } else if (givesProbeRows) {
      for (int i = 0; i < found; i++) {
        partners[positions[i]] = 0;
      }
    } else {
      markKeys(ids, found);
    }
  }

  /** Marks all the build rows of keys, once each, so that repeated keys cost no more. */
  private void markKeys(int[] ids, int found) {
    boolean[] matched = table.matched();
    int[] rows = table.rowsByKey().rows();
    int[] starts = table.rowsByKey().starts();
    for (int i = 0; i < found; i++) {
      if (!matched[rows[starts[ids[i]]]]) {
        for (int at = starts[ids[i]]; at < starts[ids[i] + 1]; at++) {
          matched[rows[at]] = true;
        }
      }
    }
  }

  @Override
  public @Nullable Batch next(Scratch scratch) {
    if (pairs.hasNext()) {
      return nextPairs(scratch);
    } else if (probeRowsPending) {
      probeRowsPending = false;
      return probeRows(scratch);
    }
    return null;
  }

  private Batch nextPairs(Scratch scratch) {
    pairs.next(scratch);
    if (residual != null) {
      int[] selected = scratch.ints(pairs.count);
      pairs.keep(
          selected,
          residual.select(pairColumns(residual.columns(), scratch), selected, scratch),
          scratch);
    }
    if (pairs.count == 0) {
      return Batches.EMPTY;
    }
    if (JoinRules.givesBuildRows(kind)) {
      boolean[] matched = table.matched();
      for (int i = 0; i < pairs.count; i++) {
        matched[pairs.buildRows[i]] = true;
      }
    }
    if (test != null) {
      notePartnersThatPass(
          (LongVector)
              test.apply(pairColumns(testColumns, scratch), scratch).column(0).flatten(scratch));
    } else if (givesProbeRows) {
      notePartners();
    }
    if (givesProbeRows && !JoinRules.padsProbeRows(kind)) {
      pairs.skipIf(row -> partners[row] >= 0);
    }
    return givesPairs ? pairColumns(outputs, scratch) : Batches.EMPTY;
  }

  private void notePartners() {
    for (int i = 0; i < pairs.count; i++) {
      if (kind == JoinKind.SINGLE && partners[pairs.probeRows[i]] != UNMATCHED) {
        throw SqlError.of(
            SqlState.CARDINALITY_VIOLATION,
            "more than one row returned by a subquery used as an expression");
      }
      partners[pairs.probeRows[i]] = pairs.buildRows[i];
    }
  }

  private void notePartnersThatPass(LongVector results) {
    for (int i = 0; i < pairs.count; i++) {
      int row = pairs.probeRows[i];
      if (results.isNull(i)) {
        partners[row] = partners[row] == UNMATCHED ? UNKNOWN : partners[row];
      } else if (results.values()[i] != 0) {
        partners[row] = pairs.buildRows[i];
      }
    }
  }

  private Batch probeRows(Scratch scratch) {
    int size = probe.size();
    if (kind == JoinKind.MARK || kind == JoinKind.NULL_AWARE_MARK) {
      Vector mark = marks(scratch);
      return new Batch(
          outputs.stream()
              .map(column -> column < probeWidth ? probe.column(column) : mark)
              .toArray(Vector[]::new),
          size);
    } else if (JoinRules.padsProbeRows(kind) && !givesPairs) {
      for (int i = 0; i < size; i++) {
        partners[i] = partners[i] == UNMATCHED ? table.size() : partners[i];
      }
      return columns(outputs, null, partners, size, scratch);
    }
    int wantsMatched = kind == JoinKind.PROBE_SEMI ? 1 : 0;
    int[] rows = scratch.ints(size);
    int count = 0;
    for (int i = 0; i < size; i++) {
      rows[count] = i;
      count += (partners[i] >>> 31) ^ wantsMatched;
    }
    int[] nullRows = scratch.ints(count);
    Arrays.fill(nullRows, 0, count, table.size());
    return columns(outputs, count == size ? null : rows, nullRows, count, scratch);
  }

  private Vector marks(Scratch scratch) {
    int size = probe.size();
    boolean nullAware = kind == JoinKind.NULL_AWARE_MARK && table.size() > 0;
    boolean missesAreUnknown = nullAware && table.hasNullKey();
    boolean[] nullKeys =
        nullAware ? probe.column(keyColumns.getFirst()).flatten(scratch).nulls() : null;
    long[] values = scratch.longs(size);
    boolean[] nulls = scratch.booleans(size);
    boolean anyNull = false;
    for (int i = 0; i < size; i++) {
      values[i] = partners[i] >= 0 ? 1 : 0;
      nulls[i] =
          partners[i] == UNKNOWN
              || (partners[i] == UNMATCHED
                  && (missesAreUnknown || (nullKeys != null && nullKeys[i])));
      anyNull |= nulls[i];
    }
    return new LongVector(values, anyNull ? nulls : null, size, 0, 1);
  }

  private Batch pairColumns(List<Integer> wanted, Scratch scratch) {
    boolean everyRowOnce = table.isUnique() && pairs.count == probe.size();
    return columns(
        wanted, everyRowOnce ? null : pairs.probeRows, pairs.buildRows, pairs.count, scratch);
  }

  /** Columns of both sides; of every probe row if none are named. */
  private Batch columns(
      List<Integer> wanted,
      int @Nullable [] probeRows,
      int[] buildRows,
      int count,
      Scratch scratch) {
    Vector[] columns = new Vector[wanted.size()];
    for (int i = 0; i < columns.length; i++) {
      int column = wanted.get(i);
      if (column >= probeWidth) {
        columns[i] = table.take(column - probeWidth, buildRows, count, scratch);
      } else {
        columns[i] =
            probeRows == null
                ? probe.column(column)
                : probe.column(column).take(probeRows, count, scratch);
      }
    }
    return new Batch(columns, count);
  }
}
