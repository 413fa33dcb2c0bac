package dev.gannet.coordinator.session;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Pattern;

/** The settings in a startup packet. Its {@code options} holds more, as command-line switches. */
final class StartupOptions {
  /** White space parts words, unless a backslash escapes it. */
  private static final Pattern WORD = Pattern.compile("(?:\\\\.|[^\\s\\\\])++", Pattern.DOTALL);

  private StartupOptions() {}

  /** Names and values, in the order that they apply. */
  static Map<String, String> settings(Map<String, String> parameters) {
    Map<String, String> settings = new LinkedHashMap<>();
    Iterator<String> words =
        WORD.matcher(parameters.getOrDefault("options", ""))
            .results()
            .map(word -> word.group().replaceAll("(?s)\\\\(.)", "$1"))
            .iterator();
    while (words.hasNext()) {
      String assignment = assignment(words.next(), words);
      int equals = assignment.indexOf('=');
      if (equals < 0) {
        throw SqlError.of(SqlState.SYNTAX_ERROR, "-c %s requires a value", assignment);
      }
      settings.put(
          assignment.substring(0, equals).replace('-', '_'), assignment.substring(equals + 1));
    }
    settings.putAll(parameters);
    settings.remove("options");
    String replication = settings.remove("replication");
    if (replication != null && !replication.matches("(?i)false|off|no|0")) {
      throw SqlError.unsupported("a replication connection");
    }
    return settings;
  }

  private static String assignment(String word, Iterator<String> rest) {
    if (word.equals("-c") && rest.hasNext()) {
      return rest.next();
    } else if (word.length() > 2 && (word.startsWith("-c") || word.startsWith("--"))) {
      return word.substring(2);
    }
    throw SqlError.of(
        SqlState.SYNTAX_ERROR, "invalid command-line argument for server process: %s", word);
  }
}
