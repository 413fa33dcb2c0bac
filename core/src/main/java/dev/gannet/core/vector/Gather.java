package dev.gannet.core.vector;

import org.jspecify.annotations.Nullable;

/** Copies the selected slots of an array into a scratch array. */
public final class Gather {
  private Gather() {}

  public static long[] longs(long[] from, int[] rows, int count, Scratch scratch) {
    long[] to = scratch.longs(count);
    for (int i = 0; i < count; i++) {
      to[i] = from[rows[i]];
    }
    return to;
  }

  public static int[] ints(int[] from, int[] rows, int count, Scratch scratch) {
    int[] to = scratch.ints(count);
    for (int i = 0; i < count; i++) {
      to[i] = from[rows[i]];
    }
    return to;
  }

  public static double[] doubles(double[] from, int[] rows, int count, Scratch scratch) {
    double[] to = scratch.doubles(count);
    for (int i = 0; i < count; i++) {
      to[i] = from[rows[i]];
    }
    return to;
  }

  public static byte @Nullable [] bytes(
      byte @Nullable [] from, int[] rows, int count, Scratch scratch) {
    if (from == null) {
      return null;
    }
    byte[] to = scratch.bytes(count);
    for (int i = 0; i < count; i++) {
      to[i] = from[rows[i]];
    }
    return to;
  }

  /** Gives {@code null} when no selected row is NULL. */
  public static boolean @Nullable [] nulls(
      boolean @Nullable [] from, int[] rows, int count, Scratch scratch) {
    if (from == null) {
      return null;
    }
    boolean[] to = scratch.booleans(count);
    boolean any = false;
    for (int i = 0; i < count; i++) {
      to[i] = from[rows[i]];
      any |= to[i];
    }
    return any ? to : null;
  }
}
