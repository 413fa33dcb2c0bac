package dev.gannet.coordinator.session;

import dev.gannet.functions.datetime.Zone;
import java.util.Locale;
import java.util.regex.Pattern;

/** The values of {@code TimeZone}: a zone's name, hours east of UTC, or a fixed POSIX zone. */
final class TimeZones {
  private static final int SECONDS_PER_HOUR = 3600;
  private static final int SECONDS_PER_MINUTE = 60;

  private static final Pattern HOURS = Pattern.compile("[+-]?\\d{1,3}(\\.\\d{1,9})?");

  private TimeZones() {}

  static String canonical(String setting, String value) {
    Zone zone =
        Zone.find(
            HOURS.matcher(value).matches()
                ? posixForm((int) (Double.parseDouble(value) * SECONDS_PER_HOUR))
                : value);
    if (zone == null) {
      throw SettingChecks.invalid(setting, value);
    }
    return zone.name();
  }

  private static String posixForm(int secondsEast) {
    int minutes = Math.abs(secondsEast) / SECONDS_PER_MINUTE;
    String offset =
        String.format(Locale.ROOT, "%02d:%02d", minutes / 60, minutes % 60).replace(":00", "");
    return secondsEast < 0 ? "<-" + offset + ">+" + offset : "<+" + offset + ">-" + offset;
  }
}
