package dev.gannet.coordinator.pgcatalog;

import static dev.gannet.core.type.SqlType.*;

import dev.gannet.coordinator.session.Settings;
import dev.gannet.coordinator.system.SystemSchema;
import dev.gannet.coordinator.system.SystemTable;
import java.time.Duration;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;

/** The session's settings, and the time zones that it may choose. */
final class SettingTables {
  private SettingTables() {}

  static List<SystemTable<?>> all() {
    return List.of(settings(), zones());
  }

  private static SystemTable<?> settings() {
    return SystemTable.of(
            12_104, SystemSchema.PG_CATALOG, "pg_settings", session -> session.settings().showAll())
        .column("name", TEXT, Settings.Shown::name)
        .column("setting", TEXT, Settings.Shown::value)
        .constant(TEXT, null, "unit", "category")
        .column("short_desc", TEXT, Settings.Shown::description)
        .constant(TEXT, null, "extra_desc")
        .constant(TEXT, "user", "context")
        .column("vartype", TEXT, setting -> setting.value().matches("on|off") ? "bool" : "string")
        .constant(TEXT, null, "source", "min_val", "max_val")
        .constant(CatalogTypes.TEXTS, null, "enumvals")
        .constant(TEXT, null, "boot_val", "reset_val", "sourcefile")
        .constant(INT4, null, "sourceline")
        .constant(BOOL, false, "pending_restart");
  }

  private static SystemTable<?> zones() {
    DateTimeFormatter abbreviation = DateTimeFormatter.ofPattern("zzz", Locale.US);
    return Catalogs.table(
            12_126,
            "pg_timezone_names",
            _ ->
                ZoneId.getAvailableZoneIds().stream()
                    .sorted()
                    .map(name -> ZonedDateTime.now(ZoneId.of(name)))
                    .toList())
        .column("name", TEXT, ZonedDateTime::getZone)
        .column("abbrev", TEXT, abbreviation::format)
        .column(
            "utc_offset", INTERVAL, now -> Duration.ofSeconds(now.getOffset().getTotalSeconds()))
        .column("is_dst", BOOL, now -> now.getZone().getRules().isDaylightSavings(now.toInstant()));
  }
}
