package dev.gannet.functions.math;

/** The bit operators. As in PostgreSQL, a shift wraps, and its count is taken modulo 32 or 64. */
final class Bits {
  private Bits() {}

  static long and(long left, long right) {
    return left & right;
  }

  static long or(long left, long right) {
    return left | right;
  }

  static long xor(long left, long right) {
    return left ^ right;
  }

  static long not(long value) {
    return ~value;
  }

  static int shiftLeft2(int value, int count) {
    return (short) (value << count);
  }

  static int shiftLeft4(int value, int count) {
    return value << count;
  }

  static long shiftLeft8(long value, int count) {
    return value << count;
  }

  static int shiftRight4(int value, int count) {
    return value >> count;
  }

  static long shiftRight8(long value, int count) {
    return value >> count;
  }
}
