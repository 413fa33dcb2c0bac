package dev.gannet.functions.array;

import static java.util.Objects.requireNonNull;

import dev.gannet.core.expression.Comparison;
import dev.gannet.core.expression.Expr;
import dev.gannet.core.expression.Form;
import dev.gannet.core.expression.Signature;
import dev.gannet.core.type.ArrayValue;
import dev.gannet.core.type.Bytes;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.vector.Batch;
import dev.gannet.core.vector.BytesVector;
import dev.gannet.core.vector.LongVector;
import dev.gannet.core.vector.Scratch;
import dev.gannet.core.vector.Vector;
import dev.gannet.core.vector.VectorBuilder;
import dev.gannet.functions.evaluation.Folding;
import dev.gannet.functions.evaluation.Projection;
import dev.gannet.functions.kernel.Kernel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * An operator with ANY or ALL of an array. Its arguments are the value, the array, and two
 * constants: the operator's symbol, and whether it is ALL.
 */
public final class Quantifier implements Kernel {
  /**
   * Arrays are taken apart in runs of about this many bytes, since many rows may share a long one.
   */
  private static final int RUN_BYTES = 1 << 16;

  private final Projection test;
  private final VectorBuilder elements;
  private final boolean all;

  Quantifier(List<Expr> arguments) {
    SqlType value = arguments.get(0).type();
    SqlType element = arguments.get(1).type().element();
    List<Expr> sides = List.of(new Expr.Column(0, value), new Expr.Column(1, element));
    String symbol = symbol(arguments);
    Optional<Comparison> comparison =
        Stream.of(Comparison.values()).filter(each -> each.symbol().equals(symbol)).findFirst();
    Expr applied =
        comparison.isPresent()
            ? new Expr.Apply(
                comparison.get(), sides.stream().map(Constructs::comparable).toList(), SqlType.BOOL)
            : new Expr.Apply(
                Signature.of(symbol, value.kind(), element.kind()), sides, SqlType.BOOL);
    test = Projection.compile(List.of(applied));
    elements = VectorBuilder.of(element);
    all = isAll(arguments);
  }

  private static String symbol(List<Expr> arguments) {
    return String.valueOf(((Expr.Literal) arguments.get(2)).value());
  }

  private static boolean isAll(List<Expr> arguments) {
    return arguments.get(3).equals(Expr.Literal.TRUE);
  }

  /**
   * A test of membership in a constant array as IN, which is hashed and prunes; any other as it is.
   */
  public static Expr asInList(Expr.Apply call) {
    List<Expr> arguments = call.arguments();
    if (!(arguments.get(1) instanceof Expr.Literal(Bytes array, SqlType type))
        || !symbol(arguments).equals(isAll(arguments) ? "<>" : "=")) {
      return call;
    }
    List<Expr> list = new ArrayList<>(List.of(Constructs.comparable(arguments.getFirst())));
    for (Object element : ArrayValue.read(array).elements()) {
      list.add(Folding.fold(Constructs.comparable(new Expr.Literal(element, type.element()))));
    }
    Expr in = list.size() == 1 ? Expr.Literal.FALSE : new Expr.Apply(Form.IN, list, SqlType.BOOL);
    return isAll(arguments) ? new Expr.Apply(Form.NOT, List.of(in), SqlType.BOOL) : in;
  }

  @Override
  public Vector apply(Vector[] arguments, int rows, Scratch scratch) {
    BytesVector arrays = (BytesVector) arguments[1].flatten(scratch);
    LongVector results = new LongVector(scratch.longs(rows), scratch.booleans(rows), rows, 0, 1);
    for (int from = 0, to = 0; from < rows; from = to) {
      for (long bytes = 0; to < rows && bytes < RUN_BYTES; to++) {
        bytes += arrays.isNull(to) ? 0 : arrays.lengths()[to];
      }
      Scratch.Mark mark = scratch.mark();
      decide(arguments[0], arrays, from, to, results, scratch);
      scratch.release(mark);
    }
    return results;
  }

  private void decide(
      Vector values, BytesVector arrays, int from, int to, LongVector results, Scratch scratch) {
    Elements run = Elements.of(arrays, from, to, elements, scratch);
    int count = run.values().size();
    int[] owners = scratch.ints(count);
    for (int row = from; row < to; row++) {
      Arrays.fill(owners, run.starts()[row - from], run.starts()[row - from + 1], row);
      results.values()[row] = all ? 1 : 0;
      requireNonNull(results.nulls())[row] = arrays.isNull(row);
    }
    if (count == 0) {
      return;
    }
    Batch pairs =
        new Batch(new Vector[] {values.take(owners, count, scratch), run.values()}, count);
    LongVector tests = (LongVector) test.apply(pairs, scratch).column(0).flatten(scratch);
    long decisive = all ? 0 : 1;
    for (int i = 0; i < count; i++) {
      int row = owners[i];
      if (results.values()[row] != decisive && (tests.isNull(i) || tests.values()[i] == decisive)) {
        requireNonNull(results.nulls())[row] = tests.isNull(i);
        results.values()[row] = tests.isNull(i) ? 1 - decisive : decisive;
      }
    }
  }
}
