package dev.gannet.coordinator.session;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gannet.coordinator.session.Setting.Check;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The kinds of value that settings have. */
final class SettingChecks {
  static final Check ANY = (_, value) -> value;

  static final Check READ_ONLY =
      (setting, _) -> {
        throw SqlError.of(
            SqlState.CANT_CHANGE_RUNTIME_PARAM, "parameter \"%s\" cannot be changed", setting);
      };

  static final Check BOOLEAN = SettingChecks::bool;

  /** PostgreSQL cuts a name to this length. */
  private static final int MAX_NAME_BYTES = 63;

  private static final Pattern QUANTITY =
      Pattern.compile(
          "\\s*+([+-]?(?:\\d++\\.?+\\d*+|\\.\\d++)(?:[eE][+-]?\\d++)?)\\s*+([a-zA-Z]*+)\\s*+");

  /** Units of time and their milliseconds, from the largest. */
  private static final List<Map.Entry<String, Double>> TIME_UNITS =
      List.of(
          Map.entry("d", 86_400_000.0),
          Map.entry("h", 3_600_000.0),
          Map.entry("min", 60_000.0),
          Map.entry("s", 1000.0),
          Map.entry("ms", 1.0),
          Map.entry("us", 0.001));

  private SettingChecks() {}

  /** Refuses the values that PostgreSQL accepts and Gannet would not act on. */
  static Check only(Check check, String... honoured) {
    return (setting, value) -> {
      String canonical = check.canonical(setting, value);
      if (!List.of(honoured).contains(canonical)) {
        throw unsupported(setting, value)
            .hint("Available values: \"%s\".", String.join("\", \"", honoured));
      }
      return canonical;
    };
  }

  static Check oneOf(String... choices) {
    return (setting, value) ->
        Arrays.stream(choices)
            .filter(value::equalsIgnoreCase)
            .findFirst()
            .orElseThrow(
                () ->
                    invalid(setting, value)
                        .hint("Available values: %s.", String.join(", ", choices)));
  }

  static Check integer(int least, int most) {
    return (setting, value) -> {
      Matcher quantity = quantity(setting, value);
      if (!quantity.group(2).isEmpty()) {
        throw invalid(setting, value);
      }
      int number = rounded(setting, value, Double.parseDouble(quantity.group(1)));
      if (number < least || number > most) {
        throw outOfRange(setting, number, "", least, most);
      }
      return Integer.toString(number);
    };
  }

  /** A time, in milliseconds unless it has a unit. It is shown in the largest unit that fits. */
  static String duration(String setting, String value) {
    int millis = millis(setting, value);
    for (Map.Entry<String, Double> unit : TIME_UNITS) {
      if (millis != 0 && millis % unit.getValue() == 0) {
        return (int) (millis / unit.getValue()) + unit.getKey();
      }
    }
    return "0";
  }

  static int millis(String setting, String value) {
    Matcher quantity = quantity(setting, value);
    String unit = quantity.group(2).isEmpty() ? "ms" : quantity.group(2);
    double factor =
        TIME_UNITS.stream()
            .filter(entry -> entry.getKey().equals(unit))
            .findFirst()
            .orElseThrow(
                () ->
                    invalid(setting, value)
                        .hint(
                            "Valid units for this parameter are \"us\", \"ms\", \"s\", \"min\","
                                + " \"h\", and \"d\"."))
            .getValue();
    int millis = rounded(setting, value, Double.parseDouble(quantity.group(1)) * factor);
    if (millis < 0) {
      throw outOfRange(setting, millis, " ms", 0, Integer.MAX_VALUE);
    }
    return millis;
  }

  /** Printable ASCII, with other bytes escaped, since it is shown to other users. */
  static String label(String value) {
    StringBuilder label = new StringBuilder();
    byte[] bytes = value.getBytes(UTF_8);
    for (int i = 0; i < Math.min(bytes.length, MAX_NAME_BYTES); i++) {
      byte b = bytes[i];
      label.append(b >= ' ' && b <= '~' ? (char) b : "\\x" + HexFormat.of().toHexDigits(b));
    }
    return label.toString();
  }

  /** The encodings that need no conversion. SQL_ASCII asks for none. */
  static String encoding(String setting, String value) {
    return switch (value.replaceAll("[^A-Za-z0-9]", "").toUpperCase(Locale.ROOT)) {
      case "UTF8", "UNICODE" -> "UTF8";
      case "SQLASCII" -> "SQL_ASCII";
      default -> throw unsupported(setting, value).hint("Use UTF8.");
    };
  }

  static String dateStyle(String setting, String value) {
    for (String part : value.split(",", -1)) {
      switch (part.strip().toLowerCase(Locale.ROOT)) {
        case "iso", "mdy", "us", "noneuro", "noneuropean", "default" -> {}
        case "sql", "postgres", "german", "dmy", "ymd", "euro", "european" ->
            throw unsupported(setting, value).hint("Use \"ISO, MDY\".");
        default ->
            throw invalid(setting, value).detail("Unrecognized key word: \"%s\".", part.strip());
      }
    }
    return "ISO, MDY";
  }

  /** Floats are always written with the fewest digits that read back exactly. */
  static String floatDigits(String setting, String value) {
    return only(integer(-15, 3), "1", "2", "3").canonical(setting, value);
  }

  static SqlError invalid(String setting, String value) {
    return SqlError.of(
        SqlState.INVALID_PARAMETER_VALUE,
        "invalid value for parameter \"%s\": \"%s\"",
        setting,
        value);
  }

  static SqlError unsupported(String setting, String value) {
    return SqlError.unsupported("value \"" + value + "\" for parameter \"" + setting + "\"");
  }

  private static String bool(String setting, String value) {
    String word = value.toLowerCase(Locale.ROOT);
    if (abbreviates(word, "true") || abbreviates(word, "yes") || word.matches("on|1")) {
      return "on";
    } else if (abbreviates(word, "false") || abbreviates(word, "no") || word.matches("off?|0")) {
      return "off";
    }
    throw SqlError.of(
        SqlState.INVALID_PARAMETER_VALUE, "parameter \"%s\" requires a Boolean value", setting);
  }

  private static boolean abbreviates(String prefix, String word) {
    return !prefix.isEmpty() && word.startsWith(prefix);
  }

  private static Matcher quantity(String setting, String value) {
    Matcher quantity = QUANTITY.matcher(value);
    if (!quantity.matches()) {
      throw invalid(setting, value);
    }
    return quantity;
  }

  private static int rounded(String setting, String value, double number) {
    if (Math.abs(Math.rint(number)) > Integer.MAX_VALUE) {
      throw invalid(setting, value).hint("Value exceeds integer range.");
    }
    return (int) Math.rint(number);
  }

  private static SqlError outOfRange(String setting, int number, String unit, int least, int most) {
    return SqlError.of(
        SqlState.INVALID_PARAMETER_VALUE,
        "%s is outside the valid range for parameter \"%s\" (%s .. %s)",
        number + unit,
        setting,
        least + unit,
        most + unit);
  }
}
