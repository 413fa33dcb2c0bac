package dev.gannet.metadata;

import java.util.Comparator;

/**
 * A point in the cluster's history: an incarnation, which a restore raises, and a versionstamp.
 *
 * @param commit the key-value store's commit version
 * @param order the place among the transactions that share {@code commit}
 */
public record Version(int incarnation, long commit, int order) implements Comparable<Version> {
  /** Before every commit. */
  public static final Version ORIGIN = new Version(0, 0, 0);

  /** After every commit. */
  public static final Version END = new Version(Integer.MAX_VALUE, 0, 0);

  private static final int LAST_ORDER = 0xffff;

  private static final Comparator<Version> IN_TIME =
      Comparator.comparingInt(Version::incarnation)
          .thenComparingLong(Version::commit)
          .thenComparingInt(Version::order);

  @Override
  public int compareTo(Version other) {
    return IN_TIME.compare(this, other);
  }

  /** What a read version sees, which is every transaction that shares it. */
  public static Version readAt(int incarnation, long readVersion) {
    return new Version(incarnation, readVersion, LAST_ORDER);
  }

  public boolean isAfter(Version other) {
    return compareTo(other) > 0;
  }

  /** What sees every commit before this one. */
  public Version previous() {
    return order > 0
        ? new Version(incarnation, commit, order - 1)
        : readAt(incarnation, commit - 1);
  }

  public static Version min(Version first, Version second) {
    return first.isAfter(second) ? second : first;
  }

  public static Version max(Version first, Version second) {
    return first.isAfter(second) ? first : second;
  }
}
