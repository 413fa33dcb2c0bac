package dev.gannet.coordinator.parser;

import dev.gannet.coordinator.parser.Token.Kind;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;

/** Splits text into tokens, by PostgreSQL's rules with {@code standard_conforming_strings} on. */
final class Lexer {

  /** More digits than any numeric can hold, in any radix. */
  private static final int MAX_RADIX_DIGITS = 440_000;

  private static final String OPERATOR_CHARACTERS = "+-*/<>=~!@#%^&|`?";
  private static final String NON_STANDARD_CHARACTERS = "~!@#%^&|`?";

  private final Source source;
  private final QuotedText quoted;
  private final List<Token> tokens = new ArrayList<>();

  private Lexer(Source source) {
    this.source = source;
    this.quoted = new QuotedText(source);
  }

  /** All the tokens, the last of them {@link Kind#END}. */
  static List<Token> split(Source source) {
    Lexer lexer = new Lexer(source);
    int offset = source.skipBlanks(0);
    while (offset < source.length()) {
      lexer.read(offset);
      offset = source.skipBlanks(lexer.tokens.getLast().end());
    }
    lexer.tokens.add(new Token(Kind.END, "", source.length(), source.length()));
    return lexer.tokens;
  }

  private void read(int start) {
    char first = source.at(start);
    if (first == '\'') {
      tokens.add(quoted.string(start, start));
    } else if (first == '"') {
      tokens.add(truncated(quoted.name(start, start)));
    } else if (first == '$') {
      tokens.add(Source.isDigit(source.at(start + 1)) ? parameter(start) : quoted.dollars(start));
    } else if (Source.isDigit(first) || (first == '.' && Source.isDigit(source.at(start + 1)))) {
      tokens.add(number(start));
    } else if (Source.startsName(first)) {
      wordOrPrefixed(start);
    } else if (OPERATOR_CHARACTERS.indexOf(first) >= 0) {
      operators(start);
    } else {
      boolean pair = source.has("::", start) || source.has(":=", start) || source.has("..", start);
      tokens.add(verbatim(Kind.PUNCTUATION, start, start + (pair ? 2 : 1)));
    }
  }

  private void wordOrPrefixed(int start) {
    char prefix = lowerCase(source.at(start));
    boolean beforeQuote = source.at(start + 1) == '\'';
    if (beforeQuote && prefix == 'e') {
      tokens.add(quoted.escapedString(start));
    } else if (beforeQuote && prefix == 'n') {
      tokens.add(new Token(Kind.WORD, "nchar", start, start + 1));
    } else if (beforeQuote && (prefix == 'b' || prefix == 'x')) {
      Token digits = quoted.string(start, start + 1);
      tokens.add(new Token(Kind.BIT_STRING, digits.text(), start, digits.end()));
    } else if (prefix == 'u' && source.has("&'", start + 1)) {
      tokens.add(quoted.withUnicodeEscapes(quoted.string(start, start + 2)));
    } else if (prefix == 'u' && source.has("&\"", start + 1)) {
      tokens.add(truncated(quoted.withUnicodeEscapes(quoted.name(start, start + 2))));
    } else {
      char[] word = new char[source.endOfName(start) - start];
      for (int i = 0; i < word.length; i++) {
        word[i] = lowerCase(source.at(start + i));
      }
      tokens.add(truncated(new Token(Kind.WORD, new String(word), start, start + word.length)));
    }
  }

  /** In UTF-8, PostgreSQL folds only the ASCII letters of a name. */
  private static char lowerCase(char c) {
    return c >= 'A' && c <= 'Z' ? (char) (c - 'A' + 'a') : c;
  }

  private static Token truncated(Token name) {
    return new Token(
        name.kind(),
        Identifiers.clipped(name.text(), Identifiers.MAX_BYTES),
        name.start(),
        name.end());
  }

  private Token parameter(int start) {
    int end = start + 1;
    while (Source.isDigit(source.at(end))) {
      end++;
    }
    rejectJunk("parameter", start, end);
    return new Token(Kind.PARAMETER, source.text().substring(start + 1, end), start, end);
  }

  private Token number(int start) {
    if (source.at(start) == '0') {
      switch (lowerCase(source.at(start + 1))) {
        case 'x' -> {
          return prefixedInteger(start, 16, "hexadecimal");
        }
        case 'o' -> {
          return prefixedInteger(start, 8, "octal");
        }
        case 'b' -> {
          return prefixedInteger(start, 2, "binary");
        }
        default -> {}
      }
    }
    int end = endOfDigits(start, 10);
    if (source.at(end) == '.' && source.at(end + 1) != '.') {
      end = endOfDigits(end + 1, 10);
    }
    if (lowerCase(source.at(end)) == 'e') {
      boolean signed = source.at(end + 1) == '+' || source.at(end + 1) == '-';
      int digits = end + (signed ? 2 : 1);
      if (Source.isDigit(source.at(digits))) {
        end = endOfDigits(digits, 10);
      } else if (signed) {
        throw source.error("trailing junk after numeric literal", start, digits);
      }
    }
    rejectJunk("numeric literal", start, end);
    return new Token(Kind.NUMBER, digits(start, end), start, end);
  }

  private Token prefixedInteger(int start, int radix, String radixName) {
    int first = start + (source.at(start + 2) == '_' ? 3 : 2);
    int end = endOfDigits(first, radix);
    if (end == first && source.endOfName(first) == first) {
      throw source.error("invalid " + radixName + " integer", start, first);
    } else if (end == first || Source.isDigit(source.at(end))) {
      throw source.error("trailing junk after numeric literal", start, source.endOfName(end));
    } else if (end - first > MAX_RADIX_DIGITS) {
      throw SqlError.of(SqlState.NUMERIC_VALUE_OUT_OF_RANGE, "value overflows numeric format")
          .at(start);
    }
    rejectJunk("numeric literal", start, end);
    return new Token(Kind.NUMBER, new BigInteger(digits(first, end), radix).toString(), start, end);
  }

  private String digits(int start, int end) {
    return source.text().substring(start, end).replace("_", "");
  }

  /** Digits may have single underscores between them. */
  private int endOfDigits(int start, int radix) {
    int end = start;
    while (Source.isDigit(source.at(end), radix)
        || (end > start && source.at(end) == '_' && Source.isDigit(source.at(end + 1), radix))) {
      end++;
    }
    return end;
  }

  private void rejectJunk(String what, int start, int end) {
    if (Source.startsName(source.at(end))) {
      throw source.error("trailing junk after " + what, start, source.endOfName(end));
    }
  }

  /**
   * Reads a run of operator characters. Unless it has one that standard SQL lacks, its trailing
   * signs are operators of their own, so that {@code a=-1} compares.
   */
  private void operators(int start) {
    int end = start;
    boolean standard = true;
    while (OPERATOR_CHARACTERS.indexOf(source.at(end)) >= 0
        && !source.has("--", end)
        && !source.has("/*", end)) {
      standard &= NON_STANDARD_CHARACTERS.indexOf(source.at(end)) < 0;
      end++;
    }
    int signs = end;
    while (standard && signs > start + 1 && "+-".indexOf(source.at(signs - 1)) >= 0) {
      signs--;
    }
    if (signs - start > Identifiers.MAX_BYTES) {
      throw source.error("operator too long", start, signs);
    }
    Token operator = verbatim(Kind.OPERATOR, start, signs);
    tokens.add(
        switch (operator.text()) {
          case "!=" -> new Token(Kind.OPERATOR, "<>", start, signs);
          case "=>" -> verbatim(Kind.PUNCTUATION, start, signs);
          default -> operator;
        });
    for (int sign = signs; sign < end; sign++) {
      tokens.add(verbatim(Kind.OPERATOR, sign, sign + 1));
    }
  }

  private Token verbatim(Kind kind, int start, int end) {
    return new Token(kind, source.text().substring(start, end), start, end);
  }
}
