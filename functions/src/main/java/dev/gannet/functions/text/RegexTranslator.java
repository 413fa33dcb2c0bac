package dev.gannet.functions.text;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import java.util.BitSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Rewrites one of PostgreSQL's advanced regular expressions for RE2. The two read many escapes and
 * classes differently, so nothing passes through as written: every character and class comes out as
 * code points, with both cases spelled out when case is ignored. What RE2 lacks is 0A000.
 */
final class RegexTranslator {
  /**
   * An expression in RE2's syntax.
   *
   * @param greedy whether it has no lazy quantifier, so that the longest match is PostgreSQL's
   * @param simple whether it also has no alternation or repeated group, so that its groups capture
   *     what PostgreSQL's do
   */
  record Translation(String pattern, boolean greedy, boolean simple) {}

  private static final int MAX_REPEAT = 255;
  private static final int MAX_DEPTH = 200;

  /** The most atoms in an expression once its counted repetitions are written out. */
  private static final int MAX_ATOMS = 50_000;

  private static final int END = -1;
  private static final Pattern BOUND = Pattern.compile("\\{(\\d++)(?:,(\\d*+))?(\\})?");

  private final String source;
  private final StringBuilder out = new StringBuilder();
  private final boolean ignoresCase;
  private int at;
  private boolean greedy = true;
  private boolean simple = true;

  private RegexTranslator(String source, boolean ignoresCase) {
    this.source = source;
    this.ignoresCase = skip("(?i)") || ignoresCase;
  }

  static Translation translate(String source, boolean ignoresCase) {
    if (source.startsWith("***=") || source.startsWith("***:")) {
      throw unsupported("a *** prefix");
    }
    RegexTranslator translator = new RegexTranslator(source, ignoresCase);
    translator.alternatives(0);
    if (translator.peek() != END) {
      throw invalid("parentheses () not balanced");
    }
    return new Translation(
        translator.out.toString(), translator.greedy, translator.greedy && translator.simple);
  }

  /** Gives the number of atoms. */
  private int alternatives(int depth) {
    int atoms = 0;
    while (peek() != END && peek() != ')') {
      if (skip("|")) {
        out.append('|');
        simple = false;
      } else if (skip("^") || skip("\\A")) {
        out.append("\\A");
      } else if (skip("$") || skip("\\Z")) {
        out.append("\\z");
      } else {
        boolean isGroup = peek() == '(';
        atoms += atom(depth) * quantifier(isGroup);
      }
      if (atoms > MAX_ATOMS) {
        throw invalid("regular expression is too complex");
      }
    }
    return atoms;
  }

  private int atom(int depth) {
    if (atQuantifier()) {
      throw invalid("quantifier operand invalid");
    } else if (peek() == '(') {
      return group(depth);
    } else if (skip(".")) {
      out.append("(?s:.)");
    } else if (skip("[")) {
      bracket();
    } else {
      BitSet members = new BitSet();
      if (!escapedClass(members)) {
        int character = character();
        addRange(members, character, character);
      }
      put(members);
    }
    return 1;
  }

  private int group(int depth) {
    if (skip("(?:")) {
      out.append("(?:");
    } else if (Stream.of("(?=", "(?!", "(?<=", "(?<!").anyMatch(this::skip)) {
      throw unsupported("a lookahead or lookbehind");
    } else if (skip("(?#") || (at == 0 && skip("(?") && Character.isLetter(peek()))) {
      throw unsupported("a comment or embedded option");
    } else if (!skip("(")) {
      throw invalid("quantifier operand invalid");
    } else {
      out.append('(');
    }
    if (depth == MAX_DEPTH) {
      throw invalid("regular expression is too complex");
    }
    int atoms = alternatives(depth + 1);
    if (!skip(")")) {
      throw invalid("parentheses () not balanced");
    }
    out.append(')');
    return atoms + 1;
  }

  private boolean atQuantifier() {
    return peek() == '*' || peek() == '+' || peek() == '?' || bound().lookingAt();
  }

  private Matcher bound() {
    return BOUND.matcher(source).region(at, source.length());
  }

  /** Gives the number of copies that the atom before it takes. */
  private int quantifier(boolean ofGroup) {
    if (!atQuantifier()) {
      return 1;
    }
    simple &= !ofGroup;
    int copies = 1;
    Matcher bound = bound();
    if (bound.lookingAt()) {
      copies = counts(bound);
    } else {
      out.appendCodePoint(next());
    }
    greedy &= !skip("?");
    return copies;
  }

  private int counts(Matcher bound) {
    at = bound.end();
    String upper = Objects.requireNonNullElse(bound.group(2), bound.group(1));
    double min = Double.parseDouble(bound.group(1));
    double max = upper.isEmpty() ? min : Double.parseDouble(upper);
    if (bound.group(3) == null && peek() == END) {
      throw invalid("braces {} not balanced");
    } else if (bound.group(3) == null || min > max || max > MAX_REPEAT) {
      throw invalid("invalid repetition count(s)");
    }
    out.append('{')
        .append((int) min)
        .append(',')
        .append(upper.isEmpty() ? "" : (int) max)
        .append('}');
    return Math.max((int) max, 1);
  }

  private void bracket() {
    if (skip("[:<:]]") || skip("[:>:]]")) {
      throw unsupported("a word boundary");
    }
    boolean negated = skip("^");
    BitSet members = new BitSet();
    int first = at;
    while (at == first || !skip("]")) {
      if (peek() == END) {
        throw invalid("brackets [] not balanced");
      } else if (at > first && atRangeDash()) {
        throw invalid("invalid character range");
      } else if (!escapedClass(members) && !namedClass(members)) {
        range(members);
      }
    }
    put(negated ? complement(members) : members);
  }

  private boolean atRangeDash() {
    return peek() == '-' && !source.startsWith("-]", at) && at + 1 < source.length();
  }

  private void range(BitSet members) {
    int low = character();
    int high = low;
    if (atRangeDash()) {
      at++;
      high = escapedClass(members) || namedClass(members) ? END : character();
    }
    if (high < low) {
      throw invalid("invalid character range");
    }
    addRange(members, low, high);
  }

  private void addRange(BitSet members, int low, int high) {
    members.set(low, high + 1);
    for (int c = low; ignoresCase && c <= high; c++) {
      members.set(Character.toLowerCase(c));
      members.set(Character.toUpperCase(c));
    }
  }

  private boolean namedClass(BitSet members) {
    if (skip("[.") || skip("[=")) {
      throw unsupported("a collating element");
    } else if (!skip("[:")) {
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
    boolean eitherCase = ignoresCase && (name.equals("lower") || name.equals("upper"));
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
      case 'u' -> hexadecimal(4, 4);
      case 'U' -> hexadecimal(8, 8);
      case 'x' -> hexadecimal(1, MAX_REPEAT);
      case 'm', 'M', 'y', 'Y' -> throw unsupported("a word boundary");
      default -> {
        if (CharacterClasses.isDigit(escape)) {
          throw unsupported("a back reference or octal escape");
        } else if (escape < 0x80 && Character.isLetter(escape)) {
          throw invalidEscape();
        }
        yield escape;
      }
    };
  }

  private int hexadecimal(int minDigits, int maxDigits) {
    int start = at;
    int value = 0;
    while (at - start < maxDigits && HexFormat.isHexDigit(peek())) {
      value = value * 16 + HexFormat.fromHexDigit(next());
      if (value > Character.MAX_CODE_POINT) {
        throw unsupported("a code point beyond Unicode");
      }
    }
    if (at - start < minDigits) {
      throw invalidEscape();
    }
    return value;
  }

  /** No text holds NUL, so it stands in for an empty class. */
  private void put(BitSet members) {
    out.append(members.isEmpty() ? "[\\x{0}" : "[");
    for (int low = members.nextSetBit(0); low >= 0; ) {
      int end = members.nextClearBit(low);
      out.append("\\x{").append(Integer.toHexString(low)).append("}-");
      out.append("\\x{").append(Integer.toHexString(end - 1)).append('}');
      low = members.nextSetBit(end);
    }
    out.append(']');
  }

  private int peek() {
    return at < source.length() ? source.codePointAt(at) : END;
  }

  /** Only an escape can ask for a character at the end. */
  private int next() {
    int character = peek();
    if (character == END) {
      throw invalidEscape();
    }
    at += Character.charCount(character);
    return character;
  }

  private boolean skip(String text) {
    boolean found = source.startsWith(text, at);
    at += found ? text.length() : 0;
    return found;
  }

  private static SqlError invalidEscape() {
    return invalid("invalid escape \\ sequence");
  }

  private static SqlError invalid(String reason) {
    return SqlError.of(
        SqlState.INVALID_REGULAR_EXPRESSION, "invalid regular expression: %s", reason);
  }

  static SqlError unsupported(String what) {
    return SqlError.unsupported(what + " in a regular expression");
  }
}
