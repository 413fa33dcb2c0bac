package dev.gannet.functions.regex;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.functions.codec.Utf8;
import dev.gannet.functions.text.CharacterClasses;
import java.util.BitSet;
import java.util.IdentityHashMap;

/** The text that an expression is being matched against, and where its constraints hold. */
final class Subject {
  /** The bytes that a search for back references may read in one text. */
  private static final long MAX_SEARCH = 500_000_000;

  /** What starting to read counts as. */
  private static final int OVERHEAD = 50;

  private final Regex regex;
  private final IdentityHashMap<Term.Lookaround, BitSet> lookarounds = new IdentityHashMap<>();
  private byte[] data = {};
  private int start;
  private int end;
  private long spent;

  Subject(Regex regex) {
    this.regex = regex;
  }

  void reset(byte[] text, int from, int length) {
    data = text;
    start = from;
    end = from + length;
    spent = 0;
    if (!lookarounds.isEmpty()) {
      lookarounds.clear();
    }
  }

  byte[] data() {
    return data;
  }

  int end() {
    return end;
  }

  /** The start of the character that ends at a place. */
  int before(int at) {
    int previous = at - 1;
    while (Utf8.isContinuation(data[previous])) {
      previous--;
    }
    return previous;
  }

  /** Counts work, so that an expression that needs a search cannot run without end. */
  void spend(int bytes) {
    spent += bytes + OVERHEAD;
    if (spent > MAX_SEARCH + 100L * (end - start)) {
      throw SqlError.of(
          SqlState.PROGRAM_LIMIT_EXCEEDED, "regular expression takes too long to match");
    }
  }

  /** Those of some constraints, one bit for each, that hold at a place. */
  long holding(long constraints, int at) {
    if (regex.alphabet().constrainsEndsOnly() && at != start && at != end) {
      return 0;
    }
    long holding = 0;
    for (long rest = constraints; rest != 0; rest &= rest - 1) {
      holding |=
          holds(regex.alphabet().constraint(Long.numberOfTrailingZeros(rest)), at)
              ? Long.lowestOneBit(rest)
              : 0;
    }
    return holding;
  }

  private boolean holds(Term.Constraint constraint, int at) {
    return switch (constraint) {
      case Term.Lookaround look ->
          matches(look).get(look.ahead() ? end - at : at - start) != look.negated();
      case Term.Anchor anchor ->
          switch (anchor) {
            case TEXT_START -> at == start;
            case TEXT_END -> at == end;
            case LINE_START -> at == start || data[at - 1] == '\n';
            case LINE_END -> at == end || data[at] == '\n';
            case WORD_START -> !wordBefore(at) && wordAt(at);
            case WORD_END -> wordBefore(at) && !wordAt(at);
            case WORD_EDGE -> wordBefore(at) != wordAt(at);
            case NOT_WORD_EDGE -> wordBefore(at) == wordAt(at);
          };
    };
  }

  /** One pass over the text, from the side that it looks to, answers for every place. */
  private BitSet matches(Term.Lookaround look) {
    BitSet places = lookarounds.get(look);
    if (places == null) {
      places = new BitSet();
      regex
          .automaton(look.body(), look.ahead(), true)
          .read(this, look.ahead() ? end : start, look.ahead() ? start : end, places);
      lookarounds.put(look, places);
    }
    return places;
  }

  private boolean wordBefore(int at) {
    return at > start && wordAt(before(at));
  }

  private boolean wordAt(int at) {
    return at < end
        && (data[at] == '_' || CharacterClasses.isAlphanumeric(Utf8.codePointAt(data, at)));
  }
}
