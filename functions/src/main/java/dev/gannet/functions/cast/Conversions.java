package dev.gannet.functions.cast;

import dev.gannet.core.type.ObjectReference;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.type.TypeKind;
import dev.gannet.core.vector.ByteSink;
import dev.gannet.core.vector.BytesVector;
import dev.gannet.core.vector.BytesVectorBuilder;
import dev.gannet.core.vector.VectorBuilder;
import dev.gannet.functions.codec.TextCodec;
import dev.gannet.functions.datetime.DateTimeCasts;
import dev.gannet.functions.datetime.Zone;
import dev.gannet.functions.json.JsonEdits;
import dev.gannet.functions.kernel.Kernel;
import dev.gannet.functions.kernel.MethodKernel;
import java.util.Set;
import java.util.stream.Stream;

/** The kernels that change a value's kind. They leave the target's modifier to {@link Fitting}. */
final class Conversions {
  static final Kernel NONE = (arguments, _, _) -> arguments[0];

  private static final Set<TypeKind> BITS = Set.of(TypeKind.OID, TypeKind.CHAR, TypeKind.BYTEA);

  private Conversions() {}

  static Kernel kernel(SqlType from, SqlType to, Zone zone) {
    if (from.kind().isText() || from.kind() == TypeKind.UNKNOWN) {
      return to.kind().isText() ? betweenTexts(from, to) : parsing(from, to, zone);
    } else if (from.kind() == to.kind()) {
      return NONE;
    } else if (to.kind().isText()) {
      Kernel text =
          from.kind() == TypeKind.BOOL && to.kind() != TypeKind.NAME
              ? method("booleanToText")
              : formatting(from, zone);
      return text.then(betweenTexts(SqlType.TEXT, to));
    } else if (from.kind().isReference()) {
      return method("referenceToOid").then(kernel(SqlType.OID, to, zone));
    } else if (from.kind() == TypeKind.JSON || from.kind() == TypeKind.JSONB) {
      return ofJson(to, zone);
    } else if (Stream.of(from.kind(), to.kind()).anyMatch(BITS::contains)) {
      return BitCasts.kernel(from.kind(), to.kind());
    }
    return switch (to.kind()) {
      case BOOL -> method("integerToBoolean");
      case INT2, INT4, INT8, FLOAT4, FLOAT8, NUMERIC ->
          NumberConversions.kernel(from.kind(), to.kind());
      default -> DateTimeCasts.kernel(from.kind(), to.kind(), zone);
    };
  }

  private static Kernel ofJson(SqlType to, Zone zone) {
    if (to.kind() == TypeKind.JSON || to.kind() == TypeKind.JSONB) {
      return to.kind() == TypeKind.JSON ? NONE : parsing(SqlType.TEXT, to, zone);
    }
    SqlType scalar = to.kind() == TypeKind.BOOL ? SqlType.BOOL : SqlType.NUMERIC;
    return MethodKernel.of(JsonEdits.class, "scalarText")
        .withConstant(SqlType.INT4, (long) to.kind().oid())
        .then(parsing(SqlType.TEXT, scalar, zone))
        .then(kernel(scalar, to, zone));
  }

  private static Kernel method(String name) {
    return MethodKernel.of(Conversions.class, name);
  }

  static long referenceToOid(byte[] data, int start, int length) {
    return ObjectReference.oid(data, start);
  }

  static boolean integerToBoolean(long value) {
    return value != 0;
  }

  static void booleanToText(boolean value, ByteSink out) {
    out.put(value ? "true" : "false");
  }

  private static Kernel betweenTexts(SqlType from, SqlType to) {
    Kernel kept = NONE;
    if (from.holdsPadding() && to.kind() != TypeKind.BPCHAR) {
      kept =
          (arguments, _, scratch) ->
              ((BytesVector) arguments[0].flatten(scratch)).withoutPadding(scratch);
    } else if (from.kind() == TypeKind.BPCHAR && from.hasModifier() && to.holdsPadding()) {
      kept = formatting(from, Zone.UTC);
    }
    return to.kind() == TypeKind.NAME ? kept.then(parsing(from, to, Zone.UTC)) : kept;
  }

  private static Kernel parsing(SqlType from, SqlType to, Zone zone) {
    // Only a literal is read with the modifier, which for an interval gives a number its unit.
    TextCodec codec =
        TextCodec.of(from.kind() == TypeKind.UNKNOWN ? to : to.withoutModifier(), zone);
    VectorBuilder out = VectorBuilder.of(to);
    return (arguments, _, scratch) ->
        codec.parseAll((BytesVector) arguments[0].flatten(scratch), out);
  }

  private static Kernel formatting(SqlType from, Zone zone) {
    TextCodec codec = TextCodec.of(from, zone);
    BytesVectorBuilder out = new BytesVectorBuilder();
    return (arguments, _, scratch) -> codec.formatAll(arguments[0].flatten(scratch), out);
  }
}
