package dev.gannet.deploy.sql;

import dev.gannet.deploy.sql.SqlCase.Kind;
import dev.gannet.deploy.sql.SqlCase.Option;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A parsed test file. */
record SqlFile(Path path, List<String> lines, List<SqlCase> cases) {
  private static final String EXPECTED = "----";
  private static final String INPUT_START = "<<<<";
  private static final String INPUT_END = ">>>>";

  /** The files that {@code -Dsql.files} lists, by name or path, or else all of them. */
  static List<Path> selected() throws IOException {
    Path directory = Path.of("src/test/resources/sql");
    String names = System.getProperty("sql.files", "");
    if (!names.isEmpty()) {
      return Arrays.stream(names.split(","))
          .map(name -> directory.resolve(name.endsWith(".test") ? name : name + ".test"))
          .toList();
    }
    try (Stream<Path> files = Files.list(directory)) {
      return files.filter(file -> file.toString().endsWith(".test")).sorted().toList();
    }
  }

  static SqlFile read(Path path) throws IOException {
    return parse(path, Files.readString(path));
  }

  static SqlFile parse(Path path, String text) {
    // Not String.lines(): a carriage return in COPY data is data.
    List<String> lines = List.of(text.split("\n"));
    return new SqlFile(path, lines, new Parser(path, lines).cases());
  }

  /** The file's text with the given cases' expected outcomes replaced, and all else as it was. */
  String with(Map<SqlCase, Outcome> outcomes) {
    List<String> result = new ArrayList<>(lines);
    for (SqlCase sqlCase : cases.reversed()) {
      Outcome outcome = outcomes.get(sqlCase);
      if (outcome != null) {
        List<String> expected = result.subList(sqlCase.expectedFrom(), sqlCase.expectedTo());
        expected.clear();
        if (!outcome.lines().isEmpty()) {
          expected.add(EXPECTED);
          expected.addAll(sqlCase.canonical(outcome.lines()));
        }
      }
    }
    return String.join("\n", result) + "\n";
  }

  private static final class Parser {
    private final Path path;
    private final List<String> lines;
    private int next;

    Parser(Path path, List<String> lines) {
      this.path = path;
      this.lines = lines;
    }

    List<SqlCase> cases() {
      List<SqlCase> cases = new ArrayList<>();
      while (true) {
        takeUntil(line -> !line.isBlank() && !line.startsWith("#"));
        if (next == lines.size()) {
          return cases;
        }
        cases.add(nextCase());
      }
    }

    private SqlCase nextCase() {
      List<String> words = List.of(lines.get(next++).strip().split(" +"));
      int line = next;
      Kind kind = word(Kind.values(), words.getFirst());
      Set<Option> options = EnumSet.noneOf(Option.class);
      words.stream().skip(1).forEach(word -> options.add(word(Option.values(), word)));
      List<String> sql =
          takeUntil(text -> text.isBlank() || text.equals(EXPECTED) || text.equals(INPUT_START));
      if (sql.isEmpty()) {
        throw malformed("the case has no SQL");
      }
      String input = accept(INPUT_START) ? input() : "";
      int expectedFrom = next;
      List<String> expected = accept(EXPECTED) ? takeUntil(String::isBlank) : List.of();
      return new SqlCase(
          line, kind, options, String.join("\n", sql), input, expected, expectedFrom, next);
    }

    private String input() {
      List<String> data = takeUntil(INPUT_END::equals);
      if (!accept(INPUT_END)) {
        throw malformed(INPUT_END + " is missing");
      }
      return data.stream().map(line -> line + "\n").collect(Collectors.joining());
    }

    private <E extends Enum<E>> E word(E[] choices, String word) {
      List<String> names =
          Arrays.stream(choices).map(c -> c.name().toLowerCase(Locale.ROOT)).toList();
      if (!names.contains(word)) {
        throw malformed("expected one of %s, but found \"%s\"".formatted(names, word));
      }
      return choices[names.indexOf(word)];
    }

    private boolean accept(String marker) {
      boolean found = next < lines.size() && lines.get(next).equals(marker);
      if (found) {
        next++;
      }
      return found;
    }

    private List<String> takeUntil(Predicate<String> end) {
      int start = next;
      while (next < lines.size() && !end.test(lines.get(next))) {
        next++;
      }
      return lines.subList(start, next);
    }

    private IllegalArgumentException malformed(String problem) {
      return new IllegalArgumentException("%s:%d: %s".formatted(path.getFileName(), next, problem));
    }
  }
}
