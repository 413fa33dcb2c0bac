package dev.gannet.functions.array;

import static java.util.Objects.requireNonNull;

import dev.gannet.core.expression.Expr;
import dev.gannet.core.expression.Signature;
import dev.gannet.core.type.ArrayValue;
import dev.gannet.core.type.Items;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.type.TypeKind;
import dev.gannet.core.vector.ByteSink;
import dev.gannet.core.vector.BytesVectorBuilder;
import dev.gannet.core.vector.FlatVector;
import dev.gannet.functions.compare.ComparisonKeys;
import dev.gannet.functions.kernel.Kernel;
import dev.gannet.functions.kernel.MethodKernel;
import dev.gannet.functions.kernel.RowKernel;
import dev.gannet.functions.registry.FunctionRegistry;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The operators that syntax for arrays and rows is lowered to. No query can call them by name: the
 * binder gives each its arguments and its type.
 */
public final class Constructs {
  /** An array of the arguments, or, if those are arrays, one with a further dimension. */
  public static final Signature ARRAY = Signature.internal("array");

  public static final Signature ROW = Signature.internal("row");

  /** A row, and the constant index of a field. */
  public static final Signature FIELD = Signature.internal("field");

  /** A row, and whether its fields must all be NULL or must all be other than NULL. */
  public static final Signature ALL_FIELDS = Signature.internal("all_fields_null");

  /** An array, then a subscript for each dimension. */
  public static final Signature ELEMENT = Signature.internal("element");

  /** An array, then a lower and an upper bound for each dimension. */
  public static final Signature SLICE = Signature.internal("slice");

  /** As {@link Quantifier} describes. */
  public static final Signature QUANTIFIED = Signature.internal("quantified");

  /** The comparison key of a value, as a binary string. */
  public static final Signature KEY = Signature.internal("key");

  private Constructs() {}

  static void register(FunctionRegistry.Builder registry) {
    registry.scalar(ARRAY.name()).calledOnNull().construct(Constructs::array);
    registry.scalar(ROW.name()).calledOnNull().neverFails().construct((_, _) -> Rows.constructor());
    registry
        .scalar(FIELD.name())
        .neverFails()
        .construct(
            (arguments, type) ->
                Rows.field(
                    ((Long) requireNonNull(((Expr.Literal) arguments.getLast()).value()))
                        .intValue(),
                    type));
    registry
        .scalar(ALL_FIELDS.name())
        .neverFails()
        .construct((_, _) -> MethodKernel.of(Rows.class, "allAre"));
    registry.scalar(ELEMENT.name()).neverFails().construct((_, type) -> Subscripts.element(type));
    registry
        .scalar(SLICE.name())
        .neverFails()
        .construct((_, type) -> new RowKernel(type, true, Subscripts::slice));
    registry
        .scalar(QUANTIFIED.name())
        .calledOnNull()
        .construct((arguments, _) -> new Quantifier(arguments));
    registry
        .scalar(KEY.name())
        .construct(
            (arguments, _) ->
                (values, _, scratch) ->
                    ComparisonKeys.comparable(values[0], arguments.getFirst().type(), scratch));
  }

  /** An expression as a {@link Comparison} takes it. */
  public static Expr comparable(Expr value) {
    return value.type().needsKey() ? new Expr.Apply(KEY, List.of(value), SqlType.BYTEA) : value;
  }

  private static Kernel array(List<Expr> expressions, SqlType type) {
    if (expressions.getFirst().type().kind() == TypeKind.ARRAY) {
      return new RowKernel(
          type,
          false,
          row ->
              ArrayEdits.stack(
                  IntStream.range(0, row.size())
                      .mapToObj(i -> row.isNull(i) ? ArrayValue.EMPTY : row.array(i))
                      .toList()));
    }
    ByteSink shape = new ByteSink();
    ArrayValue.finish(expressions.size(), shape);
    BytesVectorBuilder out = new BytesVectorBuilder();
    return (arguments, rows, scratch) -> {
      FlatVector[] elements = new FlatVector[arguments.length];
      Arrays.setAll(elements, i -> arguments[i].flatten(scratch));
      out.clear();
      for (int row = 0; row < rows; row++) {
        for (FlatVector element : elements) {
          Items.put(element, row, out.buffer());
        }
        out.add(shape.array(), 0, shape.size());
      }
      return out.build();
    };
  }
}
