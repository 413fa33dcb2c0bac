package dev.gannet.functions.arithmetic;

import dev.gannet.core.type.Decimals;
import dev.gannet.core.vector.ConstantVector;
import dev.gannet.core.vector.Decimal128Vector;
import dev.gannet.core.vector.Decimal64Vector;
import dev.gannet.core.vector.DictionaryVector;
import dev.gannet.core.vector.FlatVector;
import dev.gannet.core.vector.LongVector;
import dev.gannet.core.vector.ObjectVector;
import dev.gannet.core.vector.Scratch;
import dev.gannet.core.vector.Vector;
import org.jspecify.annotations.Nullable;

/** A {@code Decimal64Vector} as a loop reads it: its unscaled values may be one constant. */
@SuppressWarnings("ArrayRecordComponent") // A view of a vector's arrays, never compared.
public record NarrowDecimals(LongOperand unscaled, int scale, byte @Nullable [] displayScales) {
  /** Numerics or integers in this form, or {@code null} if they are held in a wider one. */
  public static @Nullable NarrowDecimals of(Vector vector, Scratch scratch) {
    return switch (vector) {
      case ConstantVector(Decimal64Vector value, int _)
          when !value.isNull(0) && value.displayScale(0) == value.scale() ->
          new NarrowDecimals(
              LongOperand.constant(value.unscaled().values()[0]), value.scale(), null);
      case ConstantVector(FlatVector value, int _)
          when value instanceof Decimal128Vector || value instanceof ObjectVector ->
          null;
      case ConstantVector _, DictionaryVector _ -> of(vector.flatten(scratch), scratch);
      case Decimal64Vector(LongVector unscaled, int scale, byte[] displayScales) ->
          new NarrowDecimals(LongOperand.of(unscaled), scale, displayScales);
      case LongVector integers -> new NarrowDecimals(LongOperand.of(integers), 0, null);
      case FlatVector _ -> null;
    };
  }

  /** The unscaled values at a scale no smaller than their own, or {@code null} on overflow. */
  public @Nullable LongOperand at(int largerScale, int rows, Scratch scratch) {
    LongOperand scaled = unscaled;
    for (int left = largerScale - scale; left > 0 && scaled != null; ) {
      int digits = Math.min(left, Decimals.MAX_LONG_DIGITS);
      LongOperand power = LongOperand.constant(Decimals.powerOfTen(digits));
      scaled = ExactOperation.MULTIPLY.apply(scaled, power, rows, scratch);
      left -= digits;
    }
    return scaled;
  }

  public int displayScale(int row) {
    return displayScales == null ? scale : displayScales[row];
  }
}
