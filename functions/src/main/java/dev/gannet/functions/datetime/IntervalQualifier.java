package dev.gannet.functions.datetime;

import dev.gannet.core.type.Interval;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.type.TypeKind;
import java.util.List;

/**
 * What an interval type's modifier says, as in {@code DAY TO SECOND(3)}. A type without fields goes
 * from {@code YEAR} to {@code SECOND}.
 *
 * @param precision the digits of a second after the point, or {@link #NO_PRECISION}
 */
public record IntervalQualifier(DateUnit first, DateUnit last, int precision) {
  public static final int NO_PRECISION = 0xffff;

  private static final int ALL_FIELDS = 0x7fff;
  private static final List<DateUnit> FIELDS =
      List.of(
          DateUnit.YEAR,
          DateUnit.MONTH,
          DateUnit.DAY,
          DateUnit.HOUR,
          DateUnit.MINUTE,
          DateUnit.SECOND);

  /** PostgreSQL's bit for each field, in the upper half of the modifier. */
  private static final List<Integer> BITS = List.of(2, 1, 3, 10, 11, 12);

  public static IntervalQualifier of(SqlType type) {
    int mask = type.modifier() >> 16;
    List<DateUnit> fields = FIELDS.stream().filter(field -> (mask & bit(field)) != 0).toList();
    return new IntervalQualifier(fields.getFirst(), fields.getLast(), type.modifier() & 0xffff);
  }

  public SqlType type() {
    boolean all = first == DateUnit.YEAR && last == DateUnit.SECOND;
    if (all && precision == NO_PRECISION) {
      return SqlType.INTERVAL;
    }
    int mask = all ? ALL_FIELDS : 0;
    for (DateUnit field : FIELDS.subList(FIELDS.indexOf(first), FIELDS.indexOf(last) + 1)) {
      mask |= bit(field);
    }
    return new SqlType(TypeKind.INTERVAL, mask << 16 | precision);
  }

  private static int bit(DateUnit field) {
    return 1 << BITS.get(FIELDS.indexOf(field));
  }

  /** Drops the fields after the last and rounds the seconds. Fields before the first stay. */
  public Interval fit(Interval value) {
    if (!Intervals.isFinite(value)) {
      return value;
    } else if (last != DateUnit.SECOND) {
      return Intervals.truncate(value, last);
    }
    try {
      return new Interval(
          value.months(), value.days(), Timestamps.round(value.micros(), precision));
    } catch (ArithmeticException overflow) {
      throw Intervals.outOfRange().causedBy(overflow);
    }
  }
}
