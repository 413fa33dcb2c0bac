package dev.gannet.executor.load;

import dev.gannet.core.plan.PlanNode;
import dev.gannet.core.vector.Batch;
import dev.gannet.core.vector.BytesVector;
import dev.gannet.core.vector.LongVector;
import dev.gannet.core.vector.Scratch;
import dev.gannet.executor.pipeline.Transform;
import dev.gannet.executor.rows.Batches;
import dev.gannet.formats.delimited.TextParser;
import org.jspecify.annotations.Nullable;

/** Turns pieces of a COPY's input into rows. */
public final class TextParsing implements Transform {
  private final TextParser parser;
  private Batch pieces = Batches.EMPTY;
  private int nextPiece;

  public TextParsing(PlanNode.ParseText node, int batchRows) {
    parser = new TextParser(node.table(), node.columns(), node.format(), batchRows);
  }

  @Override
  public void push(Batch input, Scratch scratch) {
    pieces = input;
    nextPiece = 0;
  }

  @Override
  public @Nullable Batch next(Scratch scratch) {
    while (!parser.hasNext()) {
      if (nextPiece == pieces.size()) {
        return null;
      }
      LongVector firstLines = (LongVector) pieces.column(0).flatten(scratch);
      BytesVector text = (BytesVector) pieces.column(1).flatten(scratch);
      parser.start(
          firstLines.values()[nextPiece],
          text.data(),
          text.starts()[nextPiece],
          text.lengths()[nextPiece]);
      nextPiece++;
    }
    return parser.next();
  }
}
