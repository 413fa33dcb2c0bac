package dev.gannet.functions.datetime;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.expression.Expr;
import dev.gannet.core.type.Bytes;
import java.time.Instant;
import java.time.ZoneId;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TimeZone;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A time zone, as a table of its changes of offset, so that converting a value allocates nothing.
 * Offsets are seconds east of UTC; instants and local times are timestamps.
 */
public final class Zone {
  public static final Zone UTC = fixed("UTC", 0);

  private static final int MAX_POSIX_HOURS = 167;
  private static final long UNIX_EPOCH_SECONDS = Dates.UNIX_EPOCH * 86_400;

  /** The calendar, and so every rule, repeats after 400 years. The table holds one such cycle. */
  private static final long CYCLE_START = Timestamps.ofDate(Dates.of(2100, 1, 1));

  private static final long CYCLE_END = Timestamps.ofDate(Dates.of(2500, 1, 1));

  private static final Map<String, String> NAMES =
      ZoneId.getAvailableZoneIds().stream()
          .collect(
              Collectors.toUnmodifiableMap(name -> name.toLowerCase(Locale.ROOT), name -> name));

  private static final Map<String, Zone> LOADED = new ConcurrentHashMap<>();

  /** POSIX counts hours to the west. */
  private static final Pattern POSIX =
      Pattern.compile(
          "(?:(?<name>[A-Za-z]*+)|<(?<quoted>[^>]*+)>)(?<sign>[+-]?)(?<hours>\\d{1,3})(?::(?<minutes>[0-5]?\\d)(?::(?<seconds>[0-5]?\\d))?)?");

  private final String name;
  private final long[] instants;

  /** The local time at which each change has been made. */
  private final long[] locals;

  /** The offset before each change, and after the last. */
  private final int[] offsets;

  private Zone(String name, long[] instants, int[] offsets) {
    this.name = name;
    this.instants = instants;
    this.offsets = offsets;
    locals = new long[instants.length];
    Arrays.setAll(locals, i -> instants[i] + offsets[i + 1] * Timestamps.MICROS_PER_SECOND);
  }

  public static Zone fixed(String name, int offset) {
    return new Zone(name, new long[0], new int[] {offset});
  }

  /** The zone that the setting {@code TimeZone} names, if any: by the tz database, or by POSIX. */
  public static @Nullable Zone find(String name) {
    String id = NAMES.get(name.toLowerCase(Locale.ROOT));
    if (id != null) {
      return LOADED.computeIfAbsent(id, Zone::load);
    } else if (Set.of("est", "mst", "hst").contains(name.toLowerCase(Locale.ROOT))) {
      return ZoneAbbreviations.find(name);
    }
    Matcher posix = POSIX.matcher(name);
    if (!posix.matches() || number(posix, "hours") > MAX_POSIX_HOURS) {
      return null;
    }
    int seconds =
        (number(posix, "hours") * 60 + number(posix, "minutes")) * 60 + number(posix, "seconds");
    return fixed(
        name.toUpperCase(Locale.ROOT), posix.group("sign").equals("-") ? seconds : -seconds);
  }

  private static int number(Matcher parts, String group) {
    return parts.group(group) == null ? 0 : Integer.parseInt(parts.group(group));
  }

  /** The zone that has this {@link #name}. */
  public static Zone named(String name) {
    Zone zone = find(name);
    if (zone == null) {
      throw SqlError.of(SqlState.INVALID_PARAMETER_VALUE, "time zone \"%s\" not recognized", name);
    }
    return zone;
  }

  /** The zone that a query names, where an abbreviation comes first. */
  public static Zone written(String name) {
    Zone abbreviated = ZoneAbbreviations.find(name);
    return abbreviated != null ? abbreviated : named(name);
  }

  /** Reads the argument of a function that takes the session's zone. */
  public static Zone read(byte[] data, int start, int length) {
    return named(new String(data, start, length, UTF_8));
  }

  /** The session's zone, which is the last argument of a call that needs it. */
  public static Zone of(List<Expr> arguments) {
    if (arguments.getLast() instanceof Expr.Literal(Bytes name, _)) {
      return named(name.toString());
    }
    throw SqlError.internal("a call that needs the time zone was not given it");
  }

  private static Zone load(String id) {
    ZoneRules rules = ZoneId.of(id).getRules();
    List<ZoneOffsetTransition> changes = new ArrayList<>();
    for (ZoneOffsetTransition change = rules.nextTransition(Instant.MIN);
        change != null && instant(change) < CYCLE_END;
        change = rules.nextTransition(change.getInstant())) {
      changes.add(change);
    }
    int[] offsets = new int[changes.size() + 1];
    offsets[0] = rules.getOffset(Instant.MIN).getTotalSeconds();
    for (int i = 0; i < changes.size(); i++) {
      offsets[i + 1] = changes.get(i).getOffsetAfter().getTotalSeconds();
    }
    return new Zone(id, changes.stream().mapToLong(Zone::instant).toArray(), offsets);
  }

  private static long instant(ZoneOffsetTransition change) {
    return (change.toEpochSecond() + UNIX_EPOCH_SECONDS) * Timestamps.MICROS_PER_SECOND;
  }

  public String name() {
    return name;
  }

  /** Whether it has only ever had one offset. */
  public boolean isFixed() {
    return instants.length == 0;
  }

  public int offsetAt(long instant) {
    return offset(instants, instant);
  }

  /**
   * A local time that is skipped has the offset from before, and one that recurs that from after.
   */
  public int offsetOfLocal(long local) {
    return offset(locals, local);
  }

  private int offset(long[] changes, long time) {
    long inTable =
        time < CYCLE_END ? time : CYCLE_START + (time - CYCLE_START) % (CYCLE_END - CYCLE_START);
    int found = Arrays.binarySearch(changes, inTable);
    return offsets[found >= 0 ? found + 1 : -found - 1];
  }

  /** The local time at an instant, which may lie just outside the range of timestamps. */
  public long local(long instant) {
    return Timestamps.isFinite(instant)
        ? instant + offsetAt(instant) * Timestamps.MICROS_PER_SECOND
        : instant;
  }

  /** The instant of a local time, which must be in range. */
  public long instant(long local) {
    return Timestamps.isFinite(local)
        ? Timestamps.checked(local - offsetOfLocal(local) * Timestamps.MICROS_PER_SECOND)
        : local;
  }

  /** The letters for the offset at an instant, or its digits where no letters are in common use. */
  public String abbreviation(long instant) {
    Matcher posix = POSIX.matcher(name);
    if (posix.matches()) {
      return Objects.requireNonNullElse(
          posix.group("name"), Objects.toString(posix.group("quoted"), ""));
    }
    int offset = offsetAt(instant);
    for (boolean daylight : List.of(false, true)) {
      String letters =
          TimeZone.getTimeZone(name).getDisplayName(daylight, TimeZone.SHORT, Locale.US);
      Zone known = ZoneAbbreviations.find(letters);
      if (known != null && known.offsetAt(0) == offset) {
        return letters;
      }
    }
    int minutes = Math.abs(offset) / 60;
    String digits =
        String.format(
            Locale.ROOT, "%s%02d%02d", offset < 0 ? "-" : "+", minutes / 60, minutes % 60);
    return minutes % 60 == 0 ? digits.substring(0, digits.length() - 2) : digits;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Zone zone && name.equals(zone.name);
  }

  @Override
  public int hashCode() {
    return name.hashCode();
  }
}
