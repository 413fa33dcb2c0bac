package dev.gannet.executor.scan;

import dev.gannet.core.expression.Expr;
import dev.gannet.core.vector.Scratch;
import dev.gannet.executor.pipeline.Meter;
import dev.gannet.functions.evaluation.Effects;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * All of a scan's conditions, for one driver. Those that cannot fail run in the order that has
 * dropped rows most cheaply so far; those that can come last, in the order in which they were
 * written, so that a guard such as {@code x <> 0} still guards.
 */
final class BlockFilter {
  /**
   * A runtime filter that passes more than this share of a sample of rows is not worth its cost.
   */
  private static final double USEFUL_PASS_RATE = 0.75;

  private static final int SAMPLE_ROWS = 1024;

  /**
   * How much of its record a test keeps from one morsel to the next, as data changes along a table.
   */
  private static final double MEMORY = 0.8;

  private static final class Measured {
    final RowTest test;
    double rowsIn;
    double rowsOut;
    double nanos;

    Measured(RowTest test) {
      this.test = test;
    }

    double nanosPerRowDropped() {
      return nanos / (rowsIn - rowsOut + 1);
    }

    boolean isResting() {
      return test instanceof KeyTest && rowsIn > SAMPLE_ROWS && rowsOut > rowsIn * USEFUL_PASS_RATE;
    }
  }

  private final List<Measured> movable = new ArrayList<>();
  private final List<RowTest> fallible = new ArrayList<>();
  private long blocksPruned;
  private long droppedByKeys;

  BlockFilter(Expr filter, List<RuntimeFilter> runtimeFilters) {
    Map<Integer, List<RangeTest.Bound>> ranges = new LinkedHashMap<>();
    List<RowTest> others = new ArrayList<>();
    for (Expr conjunct : filter.conjuncts()) {
      RangeTest.Bound.of(conjunct)
          .ifPresentOrElse(
              bound -> ranges.computeIfAbsent(bound.column(), _ -> new ArrayList<>()).add(bound),
              () ->
                  (Effects.canFail(conjunct) || Effects.isVolatile(conjunct) ? fallible : others)
                      .add(new ExpressionTest(conjunct)));
    }
    ranges.values().forEach(bounds -> movable.add(new Measured(new RangeTest(bounds))));
    for (RuntimeFilter runtime : runtimeFilters) {
      runtime
          .keys()
          .join()
          .ifPresent(keys -> movable.add(new Measured(new KeyTest(runtime.column(), keys))));
    }
    others.forEach(test -> movable.add(new Measured(test)));
  }

  /** Narrows the rows, and says whether any are left. */
  boolean apply(BlockRows rows, @Nullable DeletedRows deleted, Scratch scratch) {
    for (Measured measured : movable) {
      if (!measured.test.mayPass(rows)) {
        blocksPruned++;
        return false;
      }
    }
    for (Measured measured : movable) {
      if (rows.count() > 0 && !measured.isResting()) {
        int before = rows.count();
        long start = System.nanoTime();
        run(measured.test, rows, scratch);
        measured.nanos += (double) (System.nanoTime() - start);
        measured.rowsIn += before;
        measured.rowsOut += rows.count();
        droppedByKeys += measured.test instanceof KeyTest ? before - rows.count() : 0;
      }
    }
    // A deleted row must not make a condition fail.
    if (deleted != null && rows.count() > 0) {
      deleted.dropFrom(rows);
    }
    for (RowTest test : fallible) {
      if (rows.count() > 0) {
        run(test, rows, scratch);
      }
    }
    return rows.count() > 0;
  }

  private static void run(RowTest test, BlockRows rows, Scratch scratch) {
    Scratch.Mark mark = scratch.mark();
    test.apply(rows, scratch);
    scratch.release(mark);
  }

  /** Reorders the tests by their record. */
  void adapt() {
    movable.sort(Comparator.comparingDouble(Measured::nanosPerRowDropped));
    for (Measured measured : movable) {
      measured.rowsIn *= MEMORY;
      measured.rowsOut *= MEMORY;
      measured.nanos *= MEMORY;
    }
  }

  void report(Meter meter) {
    meter.count("blocks pruned", blocksPruned);
    meter.count("rows removed by runtime filters", droppedByKeys);
  }
}
