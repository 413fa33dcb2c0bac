package dev.gannet.functions.datetime;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.type.Interval;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A unit of time or a field of a date, with its spellings. The spans come first, smallest first.
 */
public enum DateUnit {
  MICROSECOND("us usec usecs usecond useconds microsecon"),
  MILLISECOND("ms msec msecs msecond mseconds millisecon"),
  SECOND("s sec secs second seconds"),
  MINUTE("m min mins minute minutes"),
  HOUR("h hr hrs hour hours"),
  DAY("d day days"),
  WEEK("w week weeks"),
  MONTH("mon mons month months"),
  QUARTER("qtr quarter"),
  YEAR("y yr yrs year years"),
  DECADE("dec decs decade decades"),
  CENTURY("c cent century centuries"),
  MILLENNIUM("mil mils millennia millennium"),
  TIME_ZONE("timezone timezone_h timezone_m"),
  DAY_OF_WEEK("dow"),
  ISO_DAY_OF_WEEK("isodow"),
  DAY_OF_YEAR("doy"),
  ISO_YEAR("isoyear"),
  JULIAN_DAY("j jd julian"),
  EPOCH("epoch");

  /** PostgreSQL compares only this many letters. */
  private static final int SIGNIFICANT_LETTERS = 10;

  private static final Map<String, DateUnit> BY_NAME = new HashMap<>();

  static {
    for (DateUnit unit : values()) {
      Arrays.stream(unit.spellings.split(" ")).forEach(name -> BY_NAME.put(name, unit));
    }
  }

  private final String spellings;

  DateUnit(String spellings) {
    this.spellings = spellings;
  }

  /** The unit with this name in lower case, if there is one. */
  public static @Nullable DateUnit named(String name) {
    return BY_NAME.get(name.substring(0, Math.min(name.length(), SIGNIFICANT_LETTERS)));
  }

  /** Whether it is a length of time. */
  public boolean isSpan() {
    return compareTo(MILLENNIUM) <= 0;
  }

  boolean isWithinDay() {
    return compareTo(DAY) < 0;
  }

  /** The length of a unit up to a day. */
  public long micros() {
    return switch (this) {
      case MICROSECOND -> 1;
      case MILLISECOND -> 1000;
      case SECOND -> Timestamps.MICROS_PER_SECOND;
      case MINUTE -> Timestamps.MICROS_PER_MINUTE;
      case HOUR -> Timestamps.MICROS_PER_HOUR;
      case DAY -> Interval.MICROS_PER_DAY;
      default -> throw SqlError.internal("%s has no fixed length", this);
    };
  }

  /** The length of a unit from a year up. */
  public int years() {
    return switch (this) {
      case YEAR -> 1;
      case DECADE -> 10;
      case CENTURY -> 100;
      case MILLENNIUM -> 1000;
      default -> throw SqlError.internal("%s is not whole years", this);
    };
  }
}
