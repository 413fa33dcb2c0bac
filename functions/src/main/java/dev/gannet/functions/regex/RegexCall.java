package dev.gannet.functions.regex;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.type.ArrayValue;
import dev.gannet.core.type.Bytes;
import dev.gannet.core.vector.ByteSink;
import dev.gannet.functions.codec.Utf8;
import dev.gannet.functions.kernel.RowKernel;
import dev.gannet.functions.text.Strings;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One call of a {@code regexp_} function, for one thread. Its first arguments are the text and the
 * pattern, and it knows the others by their names.
 */
final class RegexCall {
  private final String function;
  private final List<String> parameters;
  private @Nullable Regex compiled;
  private List<Object> compiledFrom = List.of();

  RegexCall(String function, List<String> parameters) {
    this.function = function;
    this.parameters = parameters;
  }

  boolean like(RowKernel.Row row) {
    Bytes text = row.bytes(0);
    return regex(row.text(1), onceFlags(row)).matches(text.array(), 0, text.length());
  }

  long count(RowKernel.Row row) {
    return find(row, onceFlags(row), Long.MAX_VALUE, false).size();
  }

  long position(RowKernel.Row row) {
    long side = number(row, "endoption", 0, 0);
    if (side > 1) {
      throw invalid("endoption", side);
    }
    int[] place = nth(row);
    return place == null ? 0 : Utf8.count(row.bytes(0).array(), 0, place[(int) side]) + 1;
  }

  @Nullable Bytes part(RowKernel.Row row) {
    int[] place = nth(row);
    return place == null ? null : group(row.bytes(0), place, 0);
  }

  /** The start and end of the wanted group in the wanted match. */
  private int @Nullable [] nth(RowKernel.Row row) {
    long n = number(row, "N", 1, 1);
    long wanted = number(row, "subexpr", 0, 0);
    List<int[]> matches = find(row, onceFlags(row), n, wanted > 0);
    if (matches.size() < n) {
      return null;
    }
    int[] match = matches.getLast();
    // Where there is no group, the first is the whole match.
    long group = match.length == 2 && wanted == 1 ? 0 : wanted;
    return group >= match.length / 2 || match[2 * (int) group] < 0
        ? null
        : Arrays.copyOfRange(match, 2 * (int) group, 2 * (int) group + 2);
  }

  /** {@code substring}: what the first group matched, or else the whole match. */
  @Nullable Bytes substring(RowKernel.Row row) {
    Bytes text = row.bytes(0);
    Regex regex =
        regex(
            row.size() > 2 ? SimilarPatterns.translate(row.text(1), row.text(2)) : row.text(1),
            Flags.NONE);
    List<int[]> matches = regex.find(text.array(), 0, text.length(), 0, 1, true);
    return matches.isEmpty() ? null : group(text, matches.getFirst(), Math.min(regex.groups(), 1));
  }

  @Nullable ArrayValue match(RowKernel.Row row) {
    return groups(row, onceFlags(row)).findFirst().orElse(null);
  }

  Stream<Bytes> matches(RowKernel.Row row) {
    return groups(row, flags(row)).map(ArrayValue::toBytes);
  }

  private Stream<ArrayValue> groups(RowKernel.Row row, Flags flags) {
    Bytes text = row.bytes(0);
    return find(row, flags, flags.global() ? Long.MAX_VALUE : 1, true).stream()
        .map(
            match -> {
              List<@Nullable Object> groups = new ArrayList<>();
              IntStream.range(match.length == 2 ? 0 : 1, match.length / 2)
                  .forEach(i -> groups.add(group(text, match, i)));
              return ArrayValue.of(groups);
            });
  }

  /** An empty match at either end of the text, or straight after another match, does not cut it. */
  List<Bytes> split(RowKernel.Row row) {
    Bytes text = row.bytes(0);
    List<Bytes> parts = new ArrayList<>();
    int from = 0;
    for (int[] match : find(row, onceFlags(row), Long.MAX_VALUE, false)) {
      if (match[0] < text.length() && match[1] > from) {
        parts.add(Bytes.copyOf(text.array(), from, match[0] - from));
        from = match[1];
      }
    }
    parts.add(Bytes.copyOf(text.array(), from, text.length() - from));
    return parts;
  }

  Bytes replace(RowKernel.Row row) {
    Flags flags = flags(row);
    long n = number(row, "N", flags.global() ? 0 : 1, 0);
    byte[] text = row.bytes(0).array();
    byte[] replacement = row.bytes(2).array();
    List<int[]> matches = find(row, flags, n == 0 ? Long.MAX_VALUE : n, row.text(2).contains("\\"));
    ByteSink out = new ByteSink();
    int from = 0;
    for (int[] match : matches.subList(Math.clamp(n - 1, 0, matches.size()), matches.size())) {
      out.put(text, from, match[0] - from);
      expand(replacement, text, match, out);
      from = match[1];
    }
    out.put(text, from, text.length - from);
    return Bytes.wrap(out.toArray());
  }

  private static void expand(byte[] replacement, byte[] text, int[] match, ByteSink out) {
    for (int i = 0; i < replacement.length; i++) {
      int escape = replacement[i] == '\\' && i + 1 < replacement.length ? replacement[i + 1] : 0;
      if (escape == '&' || (escape >= '1' && escape <= '9')) {
        int at = escape == '&' ? 0 : 2 * (escape - '0');
        if (at < match.length && match[at] >= 0) {
          out.put(text, match[at], match[at + 1] - match[at]);
        }
        i++;
      } else {
        out.put(replacement[escape == '\\' ? ++i : i]);
      }
      Strings.checkSize(out.size());
    }
  }

  private List<int[]> find(RowKernel.Row row, Flags flags, long limit, boolean divides) {
    byte[] text = row.bytes(0).array();
    long skipped = number(row, "start", 1, 1) - 1;
    Regex regex = regex(row.text(1), flags);
    return skipped > Utf8.count(text, 0, text.length)
        ? List.of()
        : regex.find(
            text, 0, text.length, Utf8.prefixLength(text, 0, text.length, skipped), limit, divides);
  }

  private static @Nullable Bytes group(Bytes text, int[] match, int group) {
    int start = match[2 * group];
    return start < 0 ? null : Bytes.copyOf(text.array(), start, match[2 * group + 1] - start);
  }

  private Regex regex(String pattern, Flags flags) {
    if (compiled == null || !compiledFrom.equals(List.of(pattern, flags))) {
      compiled = new Regex(pattern, flags);
      compiledFrom = List.of(pattern, flags);
    }
    return compiled;
  }

  private Flags flags(RowKernel.Row row) {
    return parameters.contains("flags")
        ? Flags.NONE.with(row.text(parameters.indexOf("flags")))
        : Flags.NONE;
  }

  private Flags onceFlags(RowKernel.Row row) {
    Flags flags = flags(row);
    if (flags.global()) {
      throw SqlError.of(
          SqlState.INVALID_PARAMETER_VALUE,
          "%s() does not support the \"global\" option",
          function);
    }
    return flags;
  }

  private long number(RowKernel.Row row, String name, long omitted, long least) {
    long value = parameters.contains(name) ? row.number(parameters.indexOf(name)) : omitted;
    if (value < least) {
      throw invalid(name, value);
    }
    return value;
  }

  private static SqlError invalid(String name, long value) {
    return SqlError.of(
        SqlState.INVALID_PARAMETER_VALUE,
        "invalid value for parameter \"%s\": %d",
        name.toLowerCase(Locale.ROOT),
        value);
  }
}
