package dev.gannet.core.control;

import dev.gannet.core.expression.Expr;
import java.util.List;
import java.util.Map;

/**
 * A query as each of its executors receives it. An executor runs the stages that it is a sender of.
 *
 * @param scanSplits for each scan id, its splits on all executors together
 * @param batchRows the most rows in a batch, up to {@code Batch.DEFAULT_ROWS}
 */
public record Task(
    Attempt attempt,
    NodeId coordinator,
    List<Stage> stages,
    List<Expr.Literal> parameters,
    Map<Integer, Integer> scanSplits,
    int batchRows) {}
