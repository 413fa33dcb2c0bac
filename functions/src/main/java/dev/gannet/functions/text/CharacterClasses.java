package dev.gannet.functions.text;

import static java.util.Objects.requireNonNull;

import java.util.BitSet;
import java.util.HexFormat;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** The named classes of regular expressions, as the built-in {@code C.UTF-8} locale has them. */
public final class CharacterClasses {
  private static final Map<String, IntPredicate> TESTS =
      Map.ofEntries(
          Map.entry("alnum", CharacterClasses::isAlphanumeric),
          Map.entry("alpha", Character::isAlphabetic),
          Map.entry("ascii", c -> c < 0x80),
          Map.entry("blank", c -> c == ' ' || c == '\t'),
          Map.entry("cntrl", Character::isISOControl),
          Map.entry("digit", CharacterClasses::isDigit),
          Map.entry("graph", c -> isPrintable(c) && !isSpace(c)),
          Map.entry("lower", Character::isLowerCase),
          Map.entry("print", CharacterClasses::isPrintable),
          Map.entry("punct", CharacterClasses::isPunctuation),
          Map.entry("space", CharacterClasses::isSpace),
          Map.entry("upper", Character::isUpperCase),
          Map.entry("word", c -> c == '_' || isAlphanumeric(c)),
          Map.entry("xdigit", HexFormat::isHexDigit));
  private static final Map<String, BitSet> MEMBERS = new ConcurrentHashMap<>();

  private CharacterClasses() {}

  public static boolean exists(String name) {
    return TESTS.containsKey(name);
  }

  /** A new set of the code points in a class that exists. */
  public static BitSet members(String name) {
    return (BitSet) MEMBERS.computeIfAbsent(name, CharacterClasses::collect).clone();
  }

  private static BitSet collect(String name) {
    BitSet members = new BitSet();
    IntStream.rangeClosed(0, Character.MAX_CODE_POINT)
        .filter(requireNonNull(TESTS.get(name)))
        .forEach(members::set);
    return members;
  }

  public static boolean isDigit(int c) {
    return c >= '0' && c <= '9';
  }

  public static boolean isAlphanumeric(int c) {
    return isDigit(c) || Character.isAlphabetic(c);
  }

  private static boolean isSpace(int c) {
    return (c >= '\t' && c <= '\r') || c == 0x85 || Character.isSpaceChar(c);
  }

  private static boolean isPrintable(int c) {
    return switch (Character.getType(c)) {
      case Character.CONTROL, Character.SURROGATE, Character.UNASSIGNED -> false;
      case Character.LINE_SEPARATOR, Character.PARAGRAPH_SEPARATOR -> false;
      default -> true;
    };
  }

  /** Java numbers the categories of punctuation and symbols last, from the dashes on. */
  private static boolean isPunctuation(int c) {
    return Character.getType(c) >= Character.DASH_PUNCTUATION && !Character.isAlphabetic(c);
  }
}
