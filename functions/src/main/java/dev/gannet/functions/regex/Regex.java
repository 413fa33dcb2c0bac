package dev.gannet.functions.regex;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A compiled regular expression, for one thread. */
public final class Regex {
  private final RegexParser.Parsed parsed;
  private final Alphabet alphabet;
  private final boolean refersBack;
  private final Term.Preference preference;
  private final List<Map<Term, Automaton>> automata =
      Stream.<Map<Term, Automaton>>generate(IdentityHashMap::new).limit(4).toList();
  private final Subject text = new Subject(this);
  private final Dissector dissector = new Dissector(this, text);
  private final Automaton search;

  public Regex(String source, Flags flags) {
    parsed = RegexParser.parse(source, flags);
    List<Term> terms = parsed.term().all();
    alphabet = new Alphabet(terms);
    refersBack = terms.stream().anyMatch(Term.BackReference.class::isInstance);
    preference = parsed.term().preference();
    boolean anchored =
        parsed.term() instanceof Term.Sequence(List<Term> parts)
            && !parts.isEmpty()
            && parts.getFirst() == Term.Anchor.TEXT_START;
    search = new Automaton(parsed.term(), alphabet, false, !anchored);
  }

  /** Whether it matches anywhere in some text. */
  public boolean matches(byte[] data, int start, int length) {
    text.reset(data, start, length);
    return refersBack
        ? !find(data, start, length, start, 1, false).isEmpty()
        : search.read(text, start, start + length, null);
  }

  /**
   * Up to so many matches from a place on. Each is the start and end of the match, then of each
   * group; a group that took no part starts at -1.
   *
   * @param divides whether the groups are wanted
   */
  List<int[]> find(byte[] data, int start, int length, int from, long limit, boolean divides) {
    text.reset(data, start, length);
    int end = start + length;
    BitSet starts = new BitSet();
    automaton(parsed.term(), true, true).read(text, end, from, starts);
    List<int[]> matches = new ArrayList<>();
    for (int left = starts.length() - 1; left >= 0 && matches.size() < limit; ) {
      int[] match = matchAt(end - left, divides);
      if (match != null) {
        matches.add(match);
      }
      left =
          starts.previousSetBit(match == null || match[0] == match[1] ? left - 1 : end - match[1]);
    }
    return matches;
  }

  private int @Nullable [] matchAt(int start, boolean divides) {
    BitSet lengths = new BitSet();
    Automaton whole = automaton(parsed.term(), false, false);
    if (preference == Term.Preference.SHORTEST && !refersBack) {
      whole.readShortest(text, start, lengths);
    } else {
      whole.read(text, start, text.end(), lengths);
    }
    int[] match = null;
    while (match == null && !lengths.isEmpty()) {
      int end = start + Dissector.take(lengths, preference);
      match =
          divides || refersBack
              ? dissector.divide(parsed.term(), start, end)
              : new int[] {start, end};
    }
    return match;
  }

  int groups() {
    return parsed.groups();
  }

  boolean ignoresCase() {
    return parsed.flags().ignoresCase();
  }

  boolean refersBack() {
    return refersBack;
  }

  Alphabet alphabet() {
    return alphabet;
  }

  Automaton automaton(Term term, boolean backwards, boolean floating) {
    return automata
        .get((backwards ? 2 : 0) + (floating ? 1 : 0))
        .computeIfAbsent(term, _ -> new Automaton(term, alphabet, backwards, floating));
  }
}
