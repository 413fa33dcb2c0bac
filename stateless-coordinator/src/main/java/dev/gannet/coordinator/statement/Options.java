package dev.gannet.coordinator.statement;

import dev.gannet.coordinator.syntax.Statement.Option;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Reads the options of COPY, EXPLAIN, ANALYZE and CREATE DATABASE. */
final class Options {
  private Options() {}

  /** Refuses an option that is given twice. */
  static Map<String, Option> byName(List<Option> options) {
    Map<String, Option> byName = new LinkedHashMap<>();
    for (Option option : options) {
      if (byName.put(option.name(), option) != null) {
        throw SqlError.of(SqlState.SYNTAX_ERROR, "conflicting or redundant options")
            .at(option.position());
      }
    }
    return byName;
  }

  static String text(Option option) {
    String value = option.value();
    if (value == null) {
      throw SqlError.of(SqlState.SYNTAX_ERROR, "%s requires a parameter", option.name());
    }
    return value;
  }

  /** An option without a value is true. */
  static boolean flag(Option option) {
    return truth(option)
        .orElseThrow(
            () -> SqlError.of(SqlState.SYNTAX_ERROR, "%s requires a Boolean value", option.name()));
  }

  static Optional<Boolean> truth(Option option) {
    if (option.value() == null) {
      return option.columns().isEmpty() ? Optional.of(true) : Optional.empty();
    }
    return switch (text(option).toLowerCase(Locale.ROOT)) {
      case "true", "on", "1" -> Optional.of(true);
      case "false", "off", "0" -> Optional.of(false);
      default -> Optional.empty();
    };
  }

  /** Whether it names the one encoding that all text has. */
  static boolean isUtf8(Option option) {
    return text(option).replaceAll("[-_]", "").matches("(?i)utf8|unicode");
  }

  static SqlError unsupported(String command, Option option) {
    return SqlError.unsupported(command + " option " + option.name().toUpperCase(Locale.ROOT))
        .at(option.position());
  }

  static SqlError unsupportedValue(String command, Option option) {
    return SqlError.unsupported(
            "%s with %s \"%s\""
                .formatted(command, option.name().toUpperCase(Locale.ROOT), text(option)))
        .at(option.position());
  }

  static SqlError unrecognized(Option option) {
    return SqlError.of(SqlState.SYNTAX_ERROR, "option \"%s\" not recognized", option.name())
        .at(option.position());
  }

  static SqlError unrecognized(String command, Option option) {
    return SqlError.of(
            SqlState.SYNTAX_ERROR, "unrecognized %s option \"%s\"", command, option.name())
        .at(option.position());
  }
}
