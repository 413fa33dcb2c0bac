package dev.gannet.coordinator.cluster;

import static java.util.Objects.requireNonNull;

import com.google.common.primitives.Doubles;
import com.google.common.primitives.Ints;
import dev.gannet.coordinator.syntax.Statement;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** The options of one statement about a warehouse or a queue. It remembers which have been read. */
final class PropertyList {
  private final Map<String, Statement.Option> unread;

  PropertyList(Map<String, Statement.Option> options) {
    unread = new LinkedHashMap<>(options);
  }

  Optional<String> text(String name) {
    return read(name, "text", Optional::of);
  }

  Optional<Integer> integer(String name) {
    return read(name, "an integer", text -> Optional.ofNullable(Ints.tryParse(text)));
  }

  Optional<Double> number(String name) {
    return read(name, "a number", text -> Optional.ofNullable(Doubles.tryParse(text)));
  }

  Optional<Boolean> flag(String name) {
    return read(
        name,
        "true or false",
        text ->
            Optional.of(text.matches("(?i)true|on"))
                .filter(on -> on || text.matches("(?i)false|off")));
  }

  /** An option's value as a parser reads it; {@code expected} names what that accepts. */
  <T> Optional<T> read(String name, String expected, Function<String, Optional<T>> parser) {
    Statement.Option option = unread.remove(name);
    if (option == null) {
      return Optional.empty();
    }
    String value = requireNonNull(option.value());
    return Optional.of(
        parser
            .apply(value)
            .orElseThrow(
                () ->
                    SqlError.of(
                            SqlState.INVALID_PARAMETER_VALUE,
                            "invalid value for option \"%s\": \"%s\"",
                            name,
                            value)
                        .detail("It must be %s.", expected)
                        .at(option.position())));
  }

  /** Refuses the options that nobody has read. */
  void requireAllRead() {
    if (!unread.isEmpty()) {
      Statement.Option option = unread.values().iterator().next();
      throw SqlError.of(SqlState.SYNTAX_ERROR, "option \"%s\" not recognized", option.name())
          .at(option.position());
    }
  }
}
