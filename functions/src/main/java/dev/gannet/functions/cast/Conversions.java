package dev.gannet.functions.cast;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.type.Representation;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.type.TypeKind;
import dev.gannet.core.vector.ByteSink;
import dev.gannet.core.vector.BytesVector;
import dev.gannet.core.vector.BytesVectorBuilder;
import dev.gannet.core.vector.FlatVector;
import dev.gannet.core.vector.VectorBuilder;
import dev.gannet.functions.codec.TextCodec;
import dev.gannet.functions.datetime.Timestamps;
import dev.gannet.functions.kernel.Kernel;
import dev.gannet.functions.kernel.MethodKernel;

/** The kernels that change a value's kind. They leave the target's modifier to {@link Fitting}. */
final class Conversions {
  static final Kernel NONE = (arguments, _, _) -> arguments[0];

  private Conversions() {}

  static Kernel kernel(SqlType from, SqlType to) {
    if (from.representation() == Representation.BYTES) {
      return to.representation() == Representation.BYTES
          ? betweenTexts(from, to)
          : parsing(from, to);
    } else if (from.kind() == to.kind()) {
      return NONE;
    }
    return switch (to.kind()) {
      case BPCHAR, VARCHAR, TEXT, UNKNOWN ->
          from.kind() == TypeKind.BOOL ? method("booleanToText") : formatting(from);
      case BOOL -> method("integerToBoolean");
      case INT2, INT4, INT8, FLOAT4, FLOAT8, NUMERIC ->
          NumberConversions.kernel(from.kind(), to.kind());
      case DATE -> MethodKernel.of(Timestamps.class, "toDate");
      case TIMESTAMP -> MethodKernel.of(Timestamps.class, "ofDate");
      case INTERVAL -> throw SqlError.internal("there is no cast from %s to %s", from, to);
    };
  }

  private static Kernel method(String name) {
    return MethodKernel.of(Conversions.class, name);
  }

  static boolean integerToBoolean(long value) {
    return value != 0;
  }

  static void booleanToText(boolean value, ByteSink out) {
    out.put(value ? "true" : "false");
  }

  private static Kernel betweenTexts(SqlType from, SqlType to) {
    if (from.holdsPadding() && to.kind() != TypeKind.BPCHAR) {
      return (arguments, _, scratch) ->
          ((BytesVector) arguments[0].flatten(scratch)).withoutPadding(scratch);
    }
    boolean lacksPadding = from.kind() == TypeKind.BPCHAR && from.hasModifier();
    return lacksPadding && to.holdsPadding() ? formatting(from) : NONE;
  }

  private static Kernel parsing(SqlType from, SqlType to) {
    // Only a literal is read with the modifier, which for an interval gives a number its unit.
    TextCodec codec = TextCodec.of(from.kind() == TypeKind.UNKNOWN ? to : to.withoutModifier());
    VectorBuilder out = VectorBuilder.of(to);
    return (arguments, rows, scratch) -> {
      BytesVector text = (BytesVector) arguments[0].flatten(scratch);
      out.clear();
      for (int i = 0; i < rows; i++) {
        if (text.isNull(i)) {
          out.addNull();
        } else {
          codec.parse(text.data(), text.starts()[i], text.lengths()[i], out);
        }
      }
      return out.build();
    };
  }

  private static Kernel formatting(SqlType from) {
    TextCodec codec = TextCodec.of(from);
    BytesVectorBuilder out = new BytesVectorBuilder();
    return (arguments, rows, scratch) -> {
      FlatVector values = arguments[0].flatten(scratch);
      out.clear();
      for (int i = 0; i < rows; i++) {
        if (values.isNull(i)) {
          out.addNull();
        } else {
          codec.format(values, i, out.buffer());
          out.closeValue();
        }
      }
      return out.build();
    };
  }
}
