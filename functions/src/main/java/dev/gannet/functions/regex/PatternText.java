package dev.gannet.functions.regex;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.functions.text.CharacterClasses;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The text of a regular expression, and its smallest phrases: characters, escapes and brackets. */
final class PatternText {
  static final int END = -1;

  private final String source;
  private int at;

  PatternText(String source) {
    this.source = source;
  }

  int peek() {
    return at < source.length() ? source.codePointAt(at) : END;
  }

  /** Only an escape can ask for a character at the end. */
  int next() {
    int character = peek();
    if (character == END) {
      throw invalidEscape();
    }
    at += Character.charCount(character);
    return character;
  }

  boolean skip(String text) {
    boolean found = source.startsWith(text, at);
    at += found ? text.length() : 0;
    return found;
  }

  /** Matches a pattern here, without moving on. */
  @Nullable MatchResult see(Pattern pattern) {
    Matcher matcher = pattern.matcher(source).region(at, source.length());
    return matcher.lookingAt() ? matcher : null;
  }

  void skip(MatchResult seen) {
    at = seen.end();
  }

  /** What follows an opening bracket. */
  Term bracket(Flags flags) {
    boolean negated = skip("^");
    BitSet members = new BitSet();
    int first = at;
    while (at == first || !skip("]")) {
      if (peek() == END) {
        throw invalid("brackets [] not balanced");
      } else if (at > first && atRangeDash()) {
        throw invalid("invalid character range");
      } else if (!escapedClass(members) && !namedClass(members, flags)) {
        range(members, flags);
      }
    }
    if (negated && flags.dotSkipsLines()) {
      members.set('\n');
    }
    return characters(negated ? complement(members) : members);
  }

  /** One character, or an escape for one or for a class. */
  Term single(Flags flags) {
    BitSet members = new BitSet();
    return escapedClass(members) ? characters(members) : literal(character(), flags);
  }

  static Term literal(int character, Flags flags) {
    BitSet members = new BitSet();
    addRange(members, character, character, flags);
    return characters(members);
  }

  private boolean atRangeDash() {
    return peek() == '-' && !source.startsWith("-]", at) && at + 1 < source.length();
  }

  private void range(BitSet members, Flags flags) {
    int low = element();
    int high = low;
    if (atRangeDash()) {
      at++;
      high = escapedClass(members) || namedClass(members, flags) ? END : element();
    }
    if (high < low) {
      throw invalid("invalid character range");
    }
    addRange(members, low, high, flags);
  }

  /**
   * A character of a bracket, which may be spelled as a collating element or an equivalence class.
   */
  private int element() {
    for (String mark : List.of(".", "=")) {
      if (skip("[" + mark)) {
        int character = peek() == END ? END : next();
        if (!skip(mark + "]")) {
          throw source.indexOf(mark + "]", at) < 0
              ? invalid("brackets [] not balanced")
              : SqlError.unsupported("a named collating element");
        }
        return character;
      }
    }
    return character();
  }

  private static void addRange(BitSet members, int low, int high, Flags flags) {
    members.set(low, high + 1);
    for (int c = low; flags.ignoresCase() && c <= high; c++) {
      members.set(Character.toLowerCase(c));
      members.set(Character.toUpperCase(c));
    }
  }

  private boolean namedClass(BitSet members, Flags flags) {
    if (!skip("[:")) {
      return false;
    }
    int end = source.indexOf(":]", at);
    if (end < 0) {
      throw invalid("brackets [] not balanced");
    }
    String name = source.substring(at, end);
    if (!CharacterClasses.exists(name)) {
      throw invalid("invalid character class");
    }
    at = end + 2;
    boolean eitherCase = flags.ignoresCase() && (name.equals("lower") || name.equals("upper"));
    members.or(CharacterClasses.members(eitherCase ? "alpha" : name));
    return true;
  }

  private boolean escapedClass(BitSet members) {
    for (String name : List.of("digit", "space", "word")) {
      if (skip("\\" + name.charAt(0))) {
        members.or(CharacterClasses.members(name));
        return true;
      } else if (skip("\\" + Character.toUpperCase(name.charAt(0)))) {
        members.or(complement(CharacterClasses.members(name)));
        return true;
      }
    }
    return false;
  }

  private static BitSet complement(BitSet members) {
    members.flip(0, Character.MAX_CODE_POINT + 1);
    return members;
  }

  private int character() {
    if (!skip("\\")) {
      return next();
    } else if (CharacterClasses.isDigit(peek())) {
      return number(8, 1, 3) & 0xff;
    }
    int escape = next();
    return switch (escape) {
      case 'a' -> 7;
      case 'b' -> '\b';
      case 'B' -> '\\';
      case 'c' -> next() & 31;
      case 'e' -> 27;
      case 'f' -> '\f';
      case 'n' -> '\n';
      case 'r' -> '\r';
      case 't' -> '\t';
      case 'v' -> 11;
      case 'u' -> number(16, 4, 4);
      case 'U' -> number(16, 8, 8);
      case 'x' -> number(16, 1, Integer.MAX_VALUE);
      default -> {
        if (escape < 0x80 && Character.isLetter(escape)) {
          throw invalidEscape();
        }
        yield escape;
      }
    };
  }

  private int number(int radix, int minDigits, int maxDigits) {
    int start = at;
    int value = 0;
    while (at - start < maxDigits
        && HexFormat.isHexDigit(peek())
        && HexFormat.fromHexDigit(peek()) < radix) {
      value = value * radix + HexFormat.fromHexDigit(next());
      if (value > Character.MAX_CODE_POINT) {
        throw SqlError.unsupported("a code point beyond Unicode in a regular expression");
      }
    }
    if (at - start < minDigits) {
      throw invalidEscape();
    }
    return value;
  }

  private static Term characters(BitSet members) {
    List<Integer> bounds = new ArrayList<>();
    for (int low = members.nextSetBit(0); low >= 0; low = members.nextSetBit(bounds.getLast())) {
      bounds.add(low);
      bounds.add(members.nextClearBit(low));
    }
    return new Term.Characters(bounds);
  }

  private static SqlError invalidEscape() {
    return invalid("invalid escape \\ sequence");
  }

  static SqlError invalid(String reason) {
    return SqlError.of(
        SqlState.INVALID_REGULAR_EXPRESSION, "invalid regular expression: %s", reason);
  }

  static SqlError tooComplex() {
    return invalid("regular expression is too complex");
  }
}
