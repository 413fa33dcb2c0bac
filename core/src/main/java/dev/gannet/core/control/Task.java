package dev.gannet.core.control;

import dev.gannet.core.expression.Expr;
import java.util.List;
import java.util.Map;

/**
 * A query as one of its executors receives it. An executor runs the stages that it is a sender of.
 *
 * @param scanSplits for each scan id, its splits on all executors together
 * @param firstSplits for each scan id, those that this executor starts with
 * @param batchRows the most rows in a batch, up to {@code Batch.DEFAULT_ROWS}
 */
public record Task(
    Attempt attempt,
    NodeId coordinator,
    List<Stage> stages,
    List<Expr.Literal> parameters,
    Map<Integer, Integer> scanSplits,
    Map<Integer, Splits> firstSplits,
    int batchRows,
    Checkpoints checkpoints) {}
