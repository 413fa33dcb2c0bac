package dev.gannet.coordinator.statement;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gannet.coordinator.binder.Binder;
import dev.gannet.coordinator.syntax.Name;
import dev.gannet.coordinator.syntax.Statement.Option;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.storage.StoredColumn;
import dev.gannet.core.storage.TextFormat;
import dev.gannet.functions.datetime.Zone;
import dev.gannet.metadata.Table;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Checks the options of a COPY as PostgreSQL does, and gives the format that they describe. */
final class CopyOptions {
  /** In text format these would be taken for escapes or the end marker. */
  private static final String BARRED_TEXT_DELIMITERS = "\\.abcdefghijklmnopqrstuvwxyz0123456789";

  /** Which way the data goes. */
  enum Direction {
    FROM,
    TO
  }

  private final Direction direction;
  private final List<String> columns;
  private final @Nullable Table table;
  private final Map<String, Option> options;
  private final boolean csv;

  private CopyOptions(
      List<Option> given, Direction direction, List<String> columns, @Nullable Table table) {
    this.direction = direction;
    this.columns = columns;
    this.table = table;
    options = Options.byName(given);
    options.values().forEach(CopyOptions::checkAlone);
    csv = text("format", "text").equals("csv");
  }

  /**
   * Reads options.
   *
   * @param columns the names of the fields, in order
   * @param table null for a query
   */
  static TextFormat format(
      List<Option> options,
      Direction direction,
      List<String> columns,
      @Nullable Table table,
      Zone zone) {
    return new CopyOptions(options, direction, columns, table).format(zone);
  }

  private TextFormat format(Zone zone) {
    byte delimiter = delimiter();
    byte quote = csvCharacter("quote", "\"");
    if (csv && delimiter == quote) {
      throw invalid("COPY delimiter and quote must be different");
    }
    return new TextFormat(
        csv,
        delimiter,
        nullString(delimiter, quote),
        quote,
        csvCharacter("escape", Character.toString(quote)),
        header(),
        fields("force_not_null", Direction.FROM),
        fields("force_null", Direction.FROM),
        fields("force_quote", Direction.TO),
        zone.name());
  }

  private static void checkAlone(Option option) {
    switch (option.name()) {
      case "delimiter",
          "null",
          "quote",
          "escape",
          "header",
          "force_quote",
          "force_not_null",
          "force_null" -> {}
      case "format" -> checkChoice(option, Set.of("text", "csv"), Set.of("binary"));
      case "on_error" -> checkChoice(option, Set.of("stop"), Set.of("ignore"));
      case "log_verbosity" -> checkChoice(option, Set.of("default", "verbose", "silent"), Set.of());
      case "encoding" -> {
        if (!Options.isUtf8(option)) {
          throw Options.unsupportedValue("COPY", option);
        }
      }
      // Rows are never vacuumed, so there is nothing to freeze.
      case "freeze" -> Options.flag(option);
      case "default", "reject_limit" -> throw Options.unsupported("COPY", option);
      default -> throw Options.unrecognized(option);
    }
  }

  private static void checkChoice(Option option, Set<String> supported, Set<String> unsupported) {
    boolean format = option.name().equals("format");
    String value = format ? Options.text(option) : Options.text(option).toLowerCase(Locale.ROOT);
    if (unsupported.contains(value)) {
      throw Options.unsupportedValue("COPY", option);
    } else if (!supported.contains(value)) {
      String name = format ? option.name() : option.name().toUpperCase(Locale.ROOT);
      throw invalid("COPY " + name + " \"" + value + "\" not recognized").at(option.position());
    }
  }

  private byte delimiter() {
    byte delimiter = oneByte("delimiter", text("delimiter", csv ? "," : "\t"));
    if (delimiter == '\n' || delimiter == '\r') {
      throw invalid("COPY delimiter cannot be newline or carriage return");
    } else if (!csv && BARRED_TEXT_DELIMITERS.indexOf(delimiter) >= 0) {
      throw invalid("COPY delimiter cannot be \"" + (char) delimiter + "\"");
    }
    return delimiter;
  }

  private String nullString(byte delimiter, byte quote) {
    String text = text("null", csv ? "" : "\\N");
    if (text.contains("\n") || text.contains("\r")) {
      throw invalid("COPY null representation cannot use newline or carriage return");
    } else if (text.indexOf(delimiter) >= 0) {
      throw invalid("COPY delimiter character must not appear in the NULL specification");
    } else if (csv && text.indexOf(quote) >= 0) {
      throw invalid("CSV quote character must not appear in the NULL specification");
    }
    return text;
  }

  private byte csvCharacter(String name, String otherwise) {
    requireCsv(name);
    return oneByte(name, text(name, otherwise));
  }

  private TextFormat.Header header() {
    Option option = options.get("header");
    if (option == null) {
      return TextFormat.Header.NONE;
    } else if ("match".equalsIgnoreCase(option.value())) {
      if (direction == Direction.TO) {
        throw notHere("cannot use \"" + option.value() + "\" with HEADER in COPY TO");
      }
      return TextFormat.Header.MATCH;
    }
    return Options.truth(option)
        .map(present -> present ? TextFormat.Header.PRESENT : TextFormat.Header.NONE)
        .orElseThrow(
            () ->
                SqlError.of(SqlState.SYNTAX_ERROR, "header requires a Boolean value or \"match\""));
  }

  private Set<Integer> fields(String name, Direction allowed) {
    Option option = options.get(name);
    if (option == null) {
      return Set.of();
    }
    boolean all = "*".equals(option.value());
    if (!all && option.columns().isEmpty()) {
      throw invalid("argument to option \"" + name + "\" must be a list of column names")
          .at(option.position());
    }
    requireCsv(name);
    String keyword = name.toUpperCase(Locale.ROOT);
    if (direction != allowed) {
      throw invalid("COPY " + keyword + " cannot be used with COPY " + direction);
    }
    Set<String> chosen = new HashSet<>(all ? columns : List.of());
    for (Name column : option.columns()) {
      requireCopied(keyword, column);
      chosen.add(column.text());
    }
    return IntStream.range(0, columns.size())
        .filter(field -> chosen.contains(columns.get(field)))
        .boxed()
        .collect(Collectors.toUnmodifiableSet());
  }

  private void requireCopied(String keyword, Name name) {
    if (columns.contains(name.text())) {
      return;
    } else if (table == null) {
      throw SqlError.of(SqlState.UNDEFINED_COLUMN, "column \"%s\" does not exist", name.text());
    }
    StoredColumn column = Binder.columns(table, List.of(name)).getFirst();
    throw SqlError.of(
        SqlState.INVALID_COLUMN_REFERENCE,
        "%s column \"%s\" not referenced by COPY",
        keyword,
        column.name());
  }

  private void requireCsv(String name) {
    if (!csv && options.containsKey(name)) {
      throw notHere("COPY " + name.toUpperCase(Locale.ROOT) + " requires CSV mode");
    }
  }

  private String text(String name, String otherwise) {
    Option option = options.get(name);
    return option == null ? otherwise : Options.text(option);
  }

  private static byte oneByte(String name, String text) {
    byte[] bytes = text.getBytes(UTF_8);
    if (bytes.length != 1) {
      throw notHere("COPY " + name + " must be a single one-byte character");
    }
    return bytes[0];
  }

  private static SqlError invalid(String message) {
    return SqlError.of(SqlState.INVALID_PARAMETER_VALUE, "%s", message);
  }

  private static SqlError notHere(String message) {
    return SqlError.of(SqlState.FEATURE_NOT_SUPPORTED, "%s", message);
  }
}
