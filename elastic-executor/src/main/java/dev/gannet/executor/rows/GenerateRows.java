package dev.gannet.executor.rows;

import dev.gannet.core.expression.Expr;
import dev.gannet.core.plan.PlanNode;
import dev.gannet.core.plan.SetCall;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.vector.Batch;
import dev.gannet.core.vector.LongVectorBuilder;
import dev.gannet.core.vector.Scratch;
import dev.gannet.core.vector.Vector;
import dev.gannet.core.vector.VectorBuilder;
import dev.gannet.executor.pipeline.Transform;
import dev.gannet.functions.evaluation.Projection;
import dev.gannet.functions.registry.FunctionRegistry;
import dev.gannet.functions.registry.SetFunction;
import dev.gannet.functions.set.SetKernel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Repeats each input row for the rows of its set-returning calls, which run in step. */
public final class GenerateRows implements Transform {
  private final Projection operands;
  private final Call[] calls;
  private final @Nullable LongVectorBuilder ordinals;
  private final int batchRows;
  private Batch input = Batches.EMPTY;
  private int row;

  /** The rows given so far for the present input row. */
  private long given;

  /** The operands are the node's, with their parameters bound. */
  public GenerateRows(PlanNode.Generate node, List<Expr> operands, int batchRows) {
    this.operands = Projection.compile(operands);
    this.batchRows = batchRows;
    List<SqlType> types = operands.stream().map(Expr::type).toList();
    calls = node.calls().stream().map(call -> new Call(call, types)).toArray(Call[]::new);
    ordinals = node.ordinality() ? new LongVectorBuilder() : null;
  }

  @Override
  public void push(Batch batch, Scratch scratch) {
    input = batch;
    Batch values = operands.apply(batch, scratch);
    for (Call call : calls) {
      call.arguments = values.select(call.plan.arguments()).columns();
    }
    row = 0;
  }

  @Override
  public @Nullable Batch next(Scratch scratch) {
    if (row == input.size()) {
      return null;
    }
    for (Call call : calls) {
      Arrays.stream(call.columns).forEach(VectorBuilder::clear);
    }
    if (ordinals != null) {
      ordinals.clear();
    }
    int[] sources = scratch.ints(batchRows);
    int size = 0;
    while (row < input.size() && size < batchRows) {
      int added = extend(size);
      Arrays.fill(sources, size, size + added, row);
      size += added;
      if (size < batchRows) {
        row++;
        given = 0;
      }
    }
    List<Vector> columns = new ArrayList<>(List.of(input.take(sources, size, scratch).columns()));
    for (Call call : calls) {
      Arrays.stream(call.columns).forEach(column -> columns.add(column.build()));
    }
    if (ordinals != null) {
      columns.add(ordinals.build());
    }
    return new Batch(columns.toArray(Vector[]::new), size);
  }

  /** Adds what fits of the present row's sets, with NULLs for those that end early. */
  private int extend(int size) {
    int added = 0;
    for (Call call : calls) {
      if (given == 0) {
        call.open(row);
      }
      added = Math.max(added, call.emit(batchRows - size));
    }
    for (Call call : calls) {
      for (VectorBuilder column : call.columns) {
        while (column.size() < size + added) {
          column.addNull();
        }
      }
    }
    for (int i = 1; ordinals != null && i <= added; i++) {
      ordinals.add(given + i);
    }
    given += added;
    return added;
  }

  private static final class Call {
    private final SetCall plan;
    private final boolean strict;
    private final SetKernel kernel;
    private final VectorBuilder[] columns;
    private Vector[] arguments = {};
    private boolean ended;

    Call(SetCall plan, List<SqlType> operands) {
      SetFunction function = FunctionRegistry.builtIn().set(plan.function());
      this.plan = plan;
      strict = function.strict();
      kernel = function.kernel().create(Columns.pick(operands, plan.arguments()), plan.types());
      columns = plan.types().stream().map(VectorBuilder::of).toArray(VectorBuilder[]::new);
    }

    void open(int row) {
      ended = false;
      for (Vector argument : arguments) {
        ended |= strict && argument.isNull(row);
      }
      if (!ended) {
        kernel.open(arguments, row);
      }
    }

    int emit(int limit) {
      int count = ended ? 0 : kernel.emit(columns, limit);
      ended = count < limit;
      return count;
    }
  }
}
