package dev.gannet.functions.cast;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.type.TypeKind;
import dev.gannet.core.vector.ByteSink;
import dev.gannet.functions.arithmetic.ArithmeticErrors;
import dev.gannet.functions.kernel.Kernel;
import dev.gannet.functions.kernel.MethodKernel;

/**
 * The casts that give the bits of an integer another meaning: as an OID, a byte or a binary string.
 */
final class BitCasts {
  private BitCasts() {}

  static Kernel kernel(TypeKind from, TypeKind to) {
    return switch (to) {
      case OID -> method(from == TypeKind.INT8 ? "bigintToOid" : "integerToOid");
      case CHAR -> method("integerToChar");
      case BYTEA -> method("integerToBytes").withConstant(SqlType.INT4, (long) from.wireLength());
      default ->
          switch (from) {
            case OID -> to == TypeKind.INT8 ? Conversions.NONE : method("oidToInteger");
            case CHAR -> method("charToInteger");
            default -> method("bytesToInteger").withConstant(SqlType.INT4, (long) to.oid());
          };
    };
  }

  private static Kernel method(String name) {
    return MethodKernel.of(BitCasts.class, name);
  }

  static long integerToOid(int value) {
    return Integer.toUnsignedLong(value);
  }

  static long bigintToOid(long value) {
    if (value >>> Integer.SIZE != 0) {
      throw SqlError.of(SqlState.NUMERIC_VALUE_OUT_OF_RANGE, "OID out of range");
    }
    return value;
  }

  static int oidToInteger(long oid) {
    return (int) oid;
  }

  static void integerToChar(int value, ByteSink out) {
    if (value != (byte) value) {
      throw ArithmeticErrors.outOfRange(TypeKind.CHAR);
    } else if (value != 0) {
      out.put(value);
    }
  }

  static int charToInteger(byte[] data, int start, int length) {
    return length == 0 ? 0 : data[start];
  }

  static void integerToBytes(long value, int width, ByteSink out) {
    for (int i = width - 1; i >= 0; i--) {
      out.put((int) (value >> (Byte.SIZE * i)));
    }
  }

  static long bytesToInteger(byte[] data, int start, int length, int oid) {
    TypeKind to = TypeKind.ofOid(oid).orElseThrow();
    if (length > to.wireLength()) {
      throw ArithmeticErrors.outOfRange(to);
    }
    long value = 0;
    for (int i = start; i < start + length; i++) {
      value = value << Byte.SIZE | (data[i] & 0xff);
    }
    int unused = Long.SIZE - Byte.SIZE * to.wireLength();
    return value << unused >> unused;
  }
}
