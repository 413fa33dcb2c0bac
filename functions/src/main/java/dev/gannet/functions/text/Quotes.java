package dev.gannet.functions.text;

import static java.util.Objects.requireNonNull;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.expression.Expr;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.type.TypeKind;
import dev.gannet.functions.codec.TextCodec;
import dev.gannet.functions.datetime.Zone;
import dev.gannet.functions.kernel.RowKernel;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The functions that put values into text, and into SQL. */
final class Quotes {

  private static final Pattern SPECIFIER =
      Pattern.compile(
          "%(?:(?<position>\\d++)\\$)?(?<left>-*+)(?:(?<width>\\d++)|(?<star>\\*(?:(?<source>\\d++)\\$)?))?(?<type>.)?",
          Pattern.DOTALL);

  private Quotes() {}

  static String literal(String text) {
    return (text.contains("\\") ? "E'" : "'") + text.replace("\\", "\\\\").replace("'", "''") + "'";
  }

  /** {@code quote_literal} and {@code quote_nullable}, which take a value as it is cast to text. */
  static RowKernel.Body quoting(List<Expr> arguments) {
    SqlType type = arguments.getFirst().type();
    TextCodec codec = TextCodec.of(type, Zone.of(arguments));
    return row ->
        row.isNull(0)
            ? "NULL"
            : literal(
                type.kind() == TypeKind.BOOL
                    ? Boolean.toString(row.truth(0))
                    : codec.format(requireNonNull(row.get(0))));
  }

  static RowKernel.Body format(List<Expr> arguments) {
    Zone zone = Zone.of(arguments);
    List<TextCodec> codecs =
        arguments.subList(0, arguments.size() - 1).stream()
            .map(argument -> TextCodec.of(argument.type(), zone))
            .toList();
    return row -> row.isNull(0) ? null : format(row, codecs);
  }

  private static String format(RowKernel.Row row, List<TextCodec> codecs) {
    StringBuilder out = new StringBuilder();
    Matcher specifier = SPECIFIER.matcher(row.text(0));
    int last = 0;
    while (specifier.find()) {
      specifier.appendReplacement(out, "");
      if (specifier.group().equals("%%")) {
        out.append('%');
        continue;
      }
      long width = specifier.group("width") == null ? 0 : number(specifier.group("width"));
      if (specifier.group("star") != null) {
        last = index(specifier.group("source"), last, codecs);
        width =
            row.isNull(last)
                ? 0
                : (Long)
                    TextCodec.of(SqlType.INT4)
                        .parse(codecs.get(last).format(requireNonNull(row.get(last))));
      }
      String type = specifier.group("type");
      if (type == null || !"sIL".contains(type)) {
        throw invalid(
                type == null
                    ? "unterminated format() type specifier"
                    : "unrecognized format() type specifier \"" + type + "\"")
            .hint("For a single \"%%\" use \"%%%%\".");
      }
      last = index(specifier.group("position"), last, codecs);
      String text =
          converted(
              type,
              row.isNull(last) ? null : codecs.get(last).format(requireNonNull(row.get(last))));
      Strings.checkSize(out.length() + Math.max(Math.abs(width), text.length()));
      String padding =
          " ".repeat((int) Math.max(Math.abs(width) - text.codePointCount(0, text.length()), 0));
      out.append(width < 0 || !specifier.group("left").isEmpty() ? text + padding : padding + text);
    }
    return specifier.appendTail(out).toString();
  }

  private static String converted(String type, @Nullable String text) {
    if (text == null && type.equals("I")) {
      throw SqlError.of(
          SqlState.NULL_VALUE_NOT_ALLOWED, "null values cannot be formatted as an SQL identifier");
    } else if (text == null) {
      return type.equals("L") ? "NULL" : "";
    }
    return type.equals("s") ? text : type.equals("I") ? SqlKeywords.quote(text) : literal(text);
  }

  private static int index(@Nullable String position, int last, List<TextCodec> codecs) {
    long index = position == null ? last + 1L : number(position);
    if (index == 0 || index >= codecs.size()) {
      throw invalid(
          index == 0
              ? "format specifies argument 0, but arguments are numbered from 1"
              : "too few arguments for format()");
    }
    return (int) index;
  }

  private static long number(String digits) {
    return (Long) TextCodec.of(SqlType.INT4).parse(digits);
  }

  private static SqlError invalid(String message) {
    return SqlError.of(SqlState.INVALID_PARAMETER_VALUE, "%s", message);
  }
}
