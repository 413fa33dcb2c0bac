package dev.gannet.functions.regex;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads one of PostgreSQL's advanced regular expressions. */
final class RegexParser {
  private static final int MAX_REPEAT = 255;
  private static final int MAX_DEPTH = 200;
  private static final Pattern OPTIONS = Pattern.compile("\\(\\?([a-zA-Z]++)(\\))?");
  private static final Pattern BOUND = Pattern.compile("\\{(\\d++)(?:,(\\d*+))?(\\})?");
  private static final Pattern REFERENCE = Pattern.compile("\\\\([1-9]\\d{0,8})");
  private static final Pattern COMMENT = Pattern.compile("\\(\\?#[^)]*+\\)?");
  private static final Pattern LAYOUT = Pattern.compile("\\s++|#[^\\n]*+");
  private static final Term ANY_BUT_LINE_FEED =
      new Term.Characters(List.of(0, (int) '\n', '\n' + 1, Character.MAX_CODE_POINT + 1));
  private static final Map<String, Term.Anchor> ANCHORS =
      Map.of(
          "\\A",
          Term.Anchor.TEXT_START,
          "\\Z",
          Term.Anchor.TEXT_END,
          "\\m",
          Term.Anchor.WORD_START,
          "[[:<:]]",
          Term.Anchor.WORD_START,
          "\\M",
          Term.Anchor.WORD_END,
          "[[:>:]]",
          Term.Anchor.WORD_END,
          "\\y",
          Term.Anchor.WORD_EDGE,
          "\\Y",
          Term.Anchor.NOT_WORD_EDGE);

  /** An expression, the number of its groups, and its options with those that it set itself. */
  record Parsed(Term term, int groups, Flags flags) {}

  private final PatternText in;
  private final Flags flags;
  private final BitSet closed = new BitSet();
  private int groups;
  private int lookarounds;

  private RegexParser(PatternText in, Flags flags) {
    this.in = in;
    this.flags = flags;
  }

  static Parsed parse(String source, Flags given) {
    PatternText in = new PatternText(source);
    Flags flags = given.literal() ? given : withOptions(in, given);
    if (flags.literal()) {
      List<Term> characters = new ArrayList<>();
      while (in.peek() != PatternText.END) {
        characters.add(PatternText.literal(in.next(), flags));
      }
      return new Parsed(new Term.Sequence(characters), 0, flags);
    }
    RegexParser parser = new RegexParser(in, flags);
    Term term = parser.choice(0);
    if (in.peek() != PatternText.END) {
      throw PatternText.invalid("parentheses () not balanced");
    }
    return new Parsed(term, parser.groups, flags);
  }

  private static Flags withOptions(PatternText in, Flags given) {
    if (!in.skip("***:") && in.skip("***=")) {
      return given.with("q");
    }
    MatchResult options = in.see(OPTIONS);
    if (options == null) {
      return given;
    } else if (options.group(2) == null || !options.group(1).matches("[bceimnpqstwx]+")) {
      throw PatternText.invalid("invalid embedded option");
    }
    in.skip(options);
    return given.with(options.group(1));
  }

  private Term choice(int depth) {
    if (depth > MAX_DEPTH) {
      throw PatternText.tooComplex();
    }
    List<Term> branches = new ArrayList<>();
    do {
      List<Term> parts = new ArrayList<>();
      for (skipLayout();
          in.peek() != PatternText.END && in.peek() != ')' && in.peek() != '|';
          skipLayout()) {
        Term constraint = constraint(depth);
        parts.add(constraint != null ? constraint : quantified(atom(depth)));
      }
      branches.add(parts.size() == 1 ? parts.getFirst() : new Term.Sequence(parts));
    } while (in.skip("|"));
    return branches.size() == 1 ? branches.getFirst() : new Term.Choice(branches);
  }

  private void skipLayout() {
    for (MatchResult seen = layout(); seen != null; seen = layout()) {
      in.skip(seen);
    }
  }

  private @Nullable MatchResult layout() {
    return in.peek() == '(' ? in.see(COMMENT) : flags.expanded() ? in.see(LAYOUT) : null;
  }

  private @Nullable Term constraint(int depth) {
    if (in.skip("^")) {
      return flags.anchorsLines() ? Term.Anchor.LINE_START : Term.Anchor.TEXT_START;
    } else if (in.skip("$")) {
      return flags.anchorsLines() ? Term.Anchor.LINE_END : Term.Anchor.TEXT_END;
    }
    for (String opening : List.of("(?=", "(?!", "(?<=", "(?<!")) {
      if (in.skip(opening)) {
        lookarounds++;
        Term body = enclosed(depth);
        lookarounds--;
        return new Term.Lookaround(body, !opening.contains("<"), opening.endsWith("!"));
      }
    }
    return ANCHORS.entrySet().stream()
        .filter(anchor -> in.skip(anchor.getKey()))
        .findFirst()
        .map(Map.Entry::getValue)
        .orElse(null);
  }

  private Term atom(int depth) {
    if ("*+?".indexOf(in.peek()) >= 0 || in.see(BOUND) != null) {
      throw PatternText.invalid("quantifier operand invalid");
    } else if (in.skip("(?:") || (lookarounds > 0 && in.skip("("))) {
      return new Term.Sequence(List.of(enclosed(depth)));
    } else if (in.skip("(")) {
      int number = ++groups;
      Term body = enclosed(depth);
      closed.set(number);
      return new Term.Group(number, body);
    } else if (in.skip(".")) {
      return flags.dotSkipsLines() ? ANY_BUT_LINE_FEED : Term.Characters.ANY;
    } else if (in.skip("[")) {
      return in.bracket(flags);
    }
    MatchResult reference = in.see(REFERENCE);
    int number = reference == null ? 0 : Integer.parseInt(reference.group(1));
    // Several digits that name no group are an octal escape.
    if (reference == null || (number > 9 && number > groups)) {
      return in.single(flags);
    } else if (!closed.get(number) || lookarounds > 0) {
      throw PatternText.invalid("invalid backreference number");
    }
    in.skip(reference);
    return new Term.BackReference(number);
  }

  private Term enclosed(int depth) {
    Term body = choice(depth + 1);
    if (!in.skip(")")) {
      throw PatternText.invalid("parentheses () not balanced");
    }
    return body;
  }

  private Term quantified(Term atom) {
    skipLayout();
    MatchResult bound = in.see(BOUND);
    if (bound != null) {
      return counted(atom, bound);
    } else if ("*+?".indexOf(in.peek()) < 0) {
      return atom;
    }
    int symbol = in.next();
    return new Term.Repeat(
        atom, symbol == '+' ? 1 : 0, symbol == '?' ? 1 : Term.UNBOUNDED, preference());
  }

  private Term counted(Term atom, MatchResult bound) {
    in.skip(bound);
    String upper = Objects.requireNonNullElse(bound.group(2), bound.group(1));
    double min = Double.parseDouble(bound.group(1));
    double max = upper.isEmpty() ? min : Double.parseDouble(upper);
    if (bound.group(3) == null && in.peek() == PatternText.END) {
      throw PatternText.invalid("braces {} not balanced");
    } else if (bound.group(3) == null || min > max || max > MAX_REPEAT) {
      throw PatternText.invalid("invalid repetition count(s)");
    }
    Term.Preference preference = preference();
    return new Term.Repeat(
        atom,
        (int) min,
        upper.isEmpty() ? Term.UNBOUNDED : (int) max,
        bound.group(2) == null ? Term.Preference.NONE : preference);
  }

  private Term.Preference preference() {
    return in.skip("?") ? Term.Preference.SHORTEST : Term.Preference.LONGEST;
  }
}
