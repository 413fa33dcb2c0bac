package dev.gannet.functions.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.vector.ByteSink;
import dev.gannet.core.vector.BytesVector;
import dev.gannet.functions.codec.Utf8;
import java.util.ArrayList;
import java.util.List;

/**
 * A LIKE pattern, cut at each {@code %} into segments of fixed length. The first and last are held
 * to the ends of the text. Taking each of the others as early as it fits loses no match, so nothing
 * is ever tried twice.
 */
final class LikePattern implements TextPattern {
  /** Stands for {@code _} in a segment. UTF-8 never holds this byte. */
  private static final byte ANY = (byte) 0xff;

  private static final int NO_MATCH = -1;

  private final byte[][] segments;
  private final boolean[] plain;

  /** The longest inner segment without {@code _}, or nothing. */
  private final byte[] required;

  private LikePattern(List<byte[]> cut) {
    segments = cut.toArray(byte[][]::new);
    plain = new boolean[segments.length];
    byte[] longest = {};
    for (int i = 0; i < segments.length; i++) {
      plain[i] = Needle.find(segments[i], 0, segments[i].length, new byte[] {ANY}, 0, 1) < 0;
      if (plain[i] && i > 0 && i < segments.length - 1 && segments[i].length > longest.length) {
        longest = segments[i];
      }
    }
    required = longest;
  }

  static TextPattern compile(String pattern) {
    byte[] bytes = pattern.getBytes(UTF_8);
    List<byte[]> segments = new ArrayList<>();
    ByteSink segment = new ByteSink();
    for (int i = 0; i < bytes.length; i++) {
      if (bytes[i] == '%') {
        segments.add(segment.toArray());
        segment.truncate(0);
      } else if (bytes[i] != '\\') {
        segment.put(bytes[i] == '_' ? ANY : bytes[i]);
      } else if (++i < bytes.length) {
        segment.put(bytes[i]);
      } else {
        return endingInEscape(compile(pattern.substring(0, pattern.length() - 1) + "_%"));
      }
    }
    segments.add(segment.toArray());
    return new LikePattern(segments);
  }

  /** As in PostgreSQL, the pattern is an error only for text that gets as far as its end. */
  private static TextPattern endingInEscape(TextPattern reachesEscape) {
    return (data, start, length) -> {
      if (reachesEscape.matches(data, start, length)) {
        throw SqlError.of(
            SqlState.INVALID_ESCAPE_SEQUENCE, "LIKE pattern must not end with escape character");
      }
      return false;
    };
  }

  static TextPattern compileIgnoringCase(String pattern) {
    byte[] bytes = pattern.getBytes(UTF_8);
    ByteSink lowered = new ByteSink();
    LetterCase.lower(bytes, 0, bytes.length, lowered);
    TextPattern exact = compile(new String(lowered.toArray(), UTF_8));
    return (data, start, length) -> {
      lowered.truncate(0);
      LetterCase.lower(data, start, length, lowered);
      return exact.matches(lowered.array(), 0, lowered.size());
    };
  }

  /** Rewrites a pattern that has another escape character, or none, to use the backslash. */
  static String withBackslashEscape(String pattern, String escape) {
    if (escape.codePointCount(0, escape.length()) > 1) {
      throw SqlError.of(SqlState.INVALID_ESCAPE_SEQUENCE, "invalid escape string")
          .hint("Escape string must be empty or one character.");
    }
    int escapeCharacter = escape.isEmpty() ? -1 : escape.codePointAt(0);
    StringBuilder rewritten = new StringBuilder();
    boolean escaped = false;
    for (int character : pattern.codePoints().toArray()) {
      boolean escapes = character == escapeCharacter && !escaped;
      if (escapes || (character == '\\' && !escaped)) {
        rewritten.append('\\');
      }
      if (!escapes) {
        rewritten.appendCodePoint(character);
      }
      escaped = escapes;
    }
    return rewritten.toString();
  }

  @Override
  public boolean matches(byte[] data, int start, int length) {
    int end = start + length;
    int at = endOfMatch(segments[0], data, start, end);
    int last = segments.length - 1;
    if (last == 0) {
      return at == end;
    }
    for (int i = 1; i < last && at != NO_MATCH; i++) {
      at = endOfFirstMatch(i, data, at, end);
    }
    return at != NO_MATCH && endsWith(segments[last], data, at, end);
  }

  /**
   * Where the rows lie one after another, one search over them all finds the few that hold the
   * required segment. That spares starting and ending a short search for every row.
   */
  @Override
  public void matchAll(BytesVector text, int rows, long[] results) {
    int end = required.length == 0 ? NO_MATCH : endOfDenseRows(text, rows);
    if (end == NO_MATCH) {
      TextPattern.super.matchAll(text, rows, results);
      return;
    }
    byte[] data = text.data();
    int hit = -1;
    for (int i = 0; i < rows; i++) {
      int start = text.starts()[i];
      int length = text.lengths()[i];
      if (hit < start) {
        hit = Needle.find(data, start, end, required, 0, required.length);
        hit = hit < 0 ? end : hit;
      }
      results[i] = hit < start + length && !text.isNull(i) && matches(data, start, length) ? 1 : 0;
    }
  }

  /** Where the rows end, if those that hold text ascend and fill half of their span at least. */
  private static int endOfDenseRows(BytesVector text, int rows) {
    int first = Integer.MAX_VALUE;
    int end = 0;
    long filled = 0;
    for (int i = 0; i < rows; i++) {
      int start = text.starts()[i];
      int length = text.lengths()[i];
      if (length > 0 ? start < end : start > end) {
        return NO_MATCH;
      } else if (length > 0) {
        first = Math.min(first, start);
        end = start + length;
        filled += length;
      }
    }
    return 2 * filled >= end - first ? end : NO_MATCH;
  }

  private int endOfFirstMatch(int index, byte[] data, int from, int end) {
    byte[] segment = segments[index];
    if (plain[index]) {
      int found = Needle.find(data, from, end, segment, 0, segment.length);
      return found < 0 ? NO_MATCH : found + segment.length;
    }
    for (int at = from; at <= end - segment.length; at += Utf8.width(data[at])) {
      int matched = endOfMatch(segment, data, at, end);
      if (matched != NO_MATCH) {
        return matched;
      }
    }
    return NO_MATCH;
  }

  private static int endOfMatch(byte[] segment, byte[] data, int from, int end) {
    int at = from;
    for (byte wanted : segment) {
      if (at >= end || (wanted != data[at] && wanted != ANY)) {
        return NO_MATCH;
      }
      at += wanted == ANY ? Utf8.width(data[at]) : 1;
    }
    return at;
  }

  private static boolean endsWith(byte[] segment, byte[] data, int from, int end) {
    int at = end;
    for (int i = segment.length - 1; i >= 0; i--) {
      at--;
      while (segment[i] == ANY && at > from && Utf8.isContinuation(data[at])) {
        at--;
      }
      if (at < from || (segment[i] != data[at] && segment[i] != ANY)) {
        return false;
      }
    }
    return true;
  }
}
