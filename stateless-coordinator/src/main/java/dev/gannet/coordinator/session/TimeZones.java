package dev.gannet.coordinator.session;

import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The values of {@code TimeZone}: a zone's name, hours east of UTC, or a fixed POSIX zone. */
final class TimeZones {
  private static final int SECONDS_PER_HOUR = 3600;
  private static final int SECONDS_PER_MINUTE = 60;

  private static final Map<String, String> NAMES =
      ZoneId.getAvailableZoneIds().stream()
          .collect(
              Collectors.toUnmodifiableMap(name -> name.toLowerCase(Locale.ROOT), name -> name));

  private static final Pattern HOURS = Pattern.compile("[+-]?\\d{1,3}(\\.\\d{1,9})?");

  /** POSIX counts hours to the west. */
  private static final Pattern POSIX =
      Pattern.compile(
          "(?:[A-Za-z]*+|<[^>]*+>)(?<sign>[+-]?)(?<hours>\\d{1,2})(?::(?<minutes>[0-5]\\d))?");

  private TimeZones() {}

  static String canonical(String setting, String value) {
    String name = NAMES.get(value.toLowerCase(Locale.ROOT));
    if (name != null) {
      return name;
    }
    String posix =
        HOURS.matcher(value).matches()
            ? posixForm((int) (Double.parseDouble(value) * SECONDS_PER_HOUR))
            : value.toUpperCase(Locale.ROOT);
    Matcher parts = POSIX.matcher(posix);
    if (!parts.matches()) {
      throw SettingChecks.invalid(setting, value);
    } else if (Math.abs(secondsEast(parts)) > ZoneOffset.MAX.getTotalSeconds()) {
      throw SettingChecks.unsupported(setting, value);
    }
    return posix;
  }

  static ZoneId zone(String canonical) {
    Matcher parts = POSIX.matcher(canonical);
    return parts.matches() ? ZoneOffset.ofTotalSeconds(secondsEast(parts)) : ZoneId.of(canonical);
  }

  private static String posixForm(int secondsEast) {
    int minutes = Math.abs(secondsEast) / SECONDS_PER_MINUTE;
    String offset =
        String.format(Locale.ROOT, "%02d:%02d", minutes / 60, minutes % 60).replace(":00", "");
    return secondsEast < 0 ? "<-" + offset + ">+" + offset : "<+" + offset + ">-" + offset;
  }

  private static int secondsEast(Matcher posix) {
    int seconds =
        Integer.parseInt(posix.group("hours")) * SECONDS_PER_HOUR
            + Integer.parseInt(Objects.requireNonNullElse(posix.group("minutes"), "0"))
                * SECONDS_PER_MINUTE;
    return posix.group("sign").equals("-") ? seconds : -seconds;
  }
}
