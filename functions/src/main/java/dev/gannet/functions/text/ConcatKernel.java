package dev.gannet.functions.text;

import dev.gannet.core.expression.Expr;
import dev.gannet.core.vector.ByteSink;
import dev.gannet.core.vector.BytesVectorBuilder;
import dev.gannet.core.vector.FlatVector;
import dev.gannet.core.vector.Scratch;
import dev.gannet.core.vector.Vector;
import dev.gannet.functions.codec.TextCodec;
import dev.gannet.functions.datetime.Zone;
import dev.gannet.functions.kernel.Kernel;
import java.util.Arrays;
import java.util.List;

/** {@code concat} and {@code concat_ws}: the text forms of values of any type, skipping NULLs. */
final class ConcatKernel implements Kernel {
  private final List<TextCodec> codecs;

  /** Whether the first argument is a separator. */
  private final boolean separated;

  private final BytesVectorBuilder out = new BytesVectorBuilder();

  ConcatKernel(List<Expr> arguments, boolean separated) {
    Zone zone = Zone.of(arguments);
    this.codecs = arguments.stream().map(argument -> TextCodec.of(argument.type(), zone)).toList();
    this.separated = separated;
  }

  @Override
  public Vector apply(Vector[] arguments, int rows, Scratch scratch) {
    FlatVector[] values = new FlatVector[arguments.length - 1];
    Arrays.setAll(values, i -> arguments[i].flatten(scratch));
    out.clear();
    for (int row = 0; row < rows; row++) {
      if (separated && values[0].isNull(row)) {
        out.addNull();
      } else {
        join(values, row, out.buffer());
        out.closeValue();
      }
    }
    return out.build();
  }

  private void join(FlatVector[] values, int row, ByteSink text) {
    int start = text.size();
    boolean follows = false;
    for (int i = separated ? 1 : 0; i < values.length; i++) {
      if (!values[i].isNull(row)) {
        if (separated && follows) {
          codecs.getFirst().format(values[0], row, text);
        }
        codecs.get(i).format(values[i], row, text);
        Strings.checkSize(text.size() - start);
        follows = true;
      }
    }
  }
}
