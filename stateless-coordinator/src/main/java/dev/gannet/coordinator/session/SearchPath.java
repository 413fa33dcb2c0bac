package dev.gannet.coordinator.session;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The value of {@code search_path}: identifiers, quoted where need be, between commas. */
final class SearchPath {
  private static final Pattern ELEMENT =
      Pattern.compile("\\G\\s*+(?:\"((?:[^\"]|\"\")*+)\"|([^\\s,\"]++))\\s*+(,|\\z)");
  private static final Pattern PLAIN = Pattern.compile("[a-z_][a-z0-9_]*");

  private SearchPath() {}

  static String canonical(String setting, String value) {
    if (parse(value).isEmpty() && !value.isBlank()) {
      throw SettingChecks.invalid(setting, value).detail("List syntax is invalid.");
    }
    return value;
  }

  static String of(List<String> schemas) {
    return schemas.stream()
        .map(name -> PLAIN.matcher(name).matches() ? name : '"' + name.replace("\"", "\"\"") + '"')
        .collect(Collectors.joining(", "));
  }

  /** The names, or none if the value is no list. */
  static List<String> parse(String value) {
    List<String> schemas = new ArrayList<>();
    Matcher element = ELEMENT.matcher(value);
    while (element.find()) {
      String quoted = element.group(1);
      schemas.add(
          quoted == null
              ? element.group(2).toLowerCase(Locale.ROOT)
              : quoted.replace("\"\"", "\""));
      if (element.group(3).isEmpty()) {
        return schemas;
      }
    }
    return List.of();
  }
}
