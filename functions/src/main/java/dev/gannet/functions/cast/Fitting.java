package dev.gannet.functions.cast;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.type.Interval;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.vector.BytesVector;
import dev.gannet.core.vector.IntervalVectorBuilder;
import dev.gannet.core.vector.VectorBuilder;
import dev.gannet.functions.arithmetic.NumericRounding;
import dev.gannet.functions.codec.TextLength;
import dev.gannet.functions.datetime.IntervalQualifier;
import dev.gannet.functions.datetime.Times;
import dev.gannet.functions.datetime.Timestamps;
import dev.gannet.functions.kernel.Kernel;
import dev.gannet.functions.kernel.MethodKernel;

/** The kernels that fit values of the right kind to a type's modifier. */
final class Fitting {
  private Fitting() {}

  static Kernel kernel(SqlType type, boolean explicit) {
    return switch (type.kind()) {
      case BPCHAR, VARCHAR -> text(type, explicit);
      case NUMERIC ->
          (arguments, rows, scratch) ->
              NumericRounding.fit(arguments[0], type.precision(), type.scale(), rows, scratch);
      case TIMETZ ->
          MethodKernel.of(Times.class, "fitZoned")
              .withConstant(SqlType.INT4, (long) type.modifier());
      case TIME, TIMESTAMP, TIMESTAMPTZ ->
          MethodKernel.of(Timestamps.class, "fit")
              .withConstant(SqlType.INT4, (long) type.modifier());
      case INTERVAL -> interval(IntervalQualifier.of(type));
      default -> throw SqlError.internal("type %s takes no modifier", type);
    };
  }

  private static Kernel text(SqlType type, boolean cuts) {
    return (arguments, rows, scratch) -> {
      BytesVector text = (BytesVector) arguments[0].flatten(scratch);
      int[] lengths = scratch.ints(rows);
      for (int i = 0; i < rows; i++) {
        int start = text.starts()[i];
        int length = text.isNull(i) ? 0 : text.lengths()[i];
        lengths[i] =
            cuts
                ? TextLength.cut(type, text.data(), start, length)
                : TextLength.fit(type, text.data(), start, length);
      }
      return new BytesVector(text.data(), text.starts(), lengths, text.nulls(), rows);
    };
  }

  private static Kernel interval(IntervalQualifier qualifier) {
    VectorBuilder out = new IntervalVectorBuilder();
    return (arguments, rows, _) -> {
      out.clear();
      for (int i = 0; i < rows; i++) {
        out.addValue(arguments[0].get(i) instanceof Interval value ? qualifier.fit(value) : null);
      }
      return out.build();
    };
  }
}
