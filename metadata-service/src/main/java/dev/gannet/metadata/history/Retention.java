package dev.gannet.metadata.history;

import com.google.common.collect.ImmutableList;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.metadata.Catalog;
import dev.gannet.metadata.CatalogObject;
import dev.gannet.metadata.Database;
import dev.gannet.metadata.Schema;
import dev.gannet.metadata.Table;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** How long the past of a table is kept: its own option, or else its database's setting. */
public final class Retention {
  /** The name of both the option and the setting. */
  public static final String NAME = "retention";

  public static final Duration DEFAULT = Duration.ofDays(7);
  private static final Duration LONGEST = Duration.ofDays(36_500);

  private static final Pattern AMOUNT = Pattern.compile("\\G\\s*(\\d{1,12})\\s*([a-z]+)\\s*");

  /** The unit's name for display comes first. */
  private enum Unit {
    DAY(Duration.ofDays(1), "day", "days", "d"),
    HOUR(Duration.ofHours(1), "hour", "hours", "h"),
    MINUTE(Duration.ofMinutes(1), "minute", "minutes", "min", "mins"),
    SECOND(Duration.ofSeconds(1), "second", "seconds", "s", "sec", "secs"),
    MILLISECOND(Duration.ofMillis(1), "millisecond", "milliseconds", "ms");

    private final long millis;
    private final ImmutableList<String> names;

    Unit(Duration length, String... names) {
      millis = length.toMillis();
      this.names = ImmutableList.copyOf(names);
    }
  }

  private Retention() {}

  /** Reads {@code 0}, or whole numbers with units, as in {@code 1 day 12 hours}. */
  public static Duration parse(String text) {
    String plain = text.strip().toLowerCase(Locale.ROOT);
    Duration total = Duration.ZERO;
    int end = 0;
    for (Matcher amount = AMOUNT.matcher(plain); amount.find(); end = amount.end()) {
      Unit unit =
          Stream.of(Unit.values())
              .filter(each -> each.names.contains(amount.group(2)))
              .findFirst()
              .orElseThrow(() -> invalid(text));
      total =
          total.plus(Duration.ofMillis(unit.millis).multipliedBy(Long.parseLong(amount.group(1))));
      if (total.compareTo(LONGEST) > 0) {
        throw invalid(text).detail("The longest retention is %s.", format(LONGEST));
      }
    }
    if (plain.isEmpty() || (end < plain.length() && !plain.equals("0"))) {
      throw invalid(text);
    }
    return total;
  }

  /** In the largest unit that is exact. */
  public static String format(Duration retention) {
    long millis = retention.toMillis();
    Unit unit =
        Stream.of(Unit.values())
            .filter(each -> millis % each.millis == 0)
            .findFirst()
            .orElseThrow();
    long count = millis / unit.millis;
    return count + " " + unit.names.get(count == 1 ? 0 : 1);
  }

  /** What an object sets for itself, if anything. What is temporary keeps no past. */
  public static Optional<Duration> setBy(CatalogObject object) {
    if (object instanceof Table table) {
      return table.isTemporary() ? Optional.of(Duration.ZERO) : in(table.options());
    } else if (object instanceof Schema schema && schema.isTemporary()) {
      return Optional.of(Duration.ZERO);
    }
    return object instanceof Database database ? in(database.settings()) : Optional.empty();
  }

  /** What holds for an object whose ancestors are in a catalog. */
  public static Duration of(CatalogObject object, Catalog catalog) {
    return setBy(object)
        .or(() -> catalog.object(object.parent()).map(parent -> of(parent, catalog)))
        .orElse(DEFAULT);
  }

  private static Optional<Duration> in(Map<String, String> options) {
    return Optional.ofNullable(options.get(NAME)).map(Retention::parse);
  }

  private static SqlError invalid(String text) {
    return SqlError.of(
            SqlState.INVALID_PARAMETER_VALUE,
            "invalid value for parameter \"%s\": \"%s\"",
            NAME,
            text)
        .hint("Give 0, or whole days, hours, minutes or seconds, as in '7 days'.");
  }
}
