package dev.gannet.functions.regex;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gannet.functions.regex.Term.Preference;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Divides a match among the groups, by PostgreSQL's rules: earlier parts choose first, each the
 * longest or the shortest text that lets the rest match.
 */
final class Dissector {
  /** A term in two parts, and which end of the first is tried first. */
  private record Split(Term head, Term tail, Preference preference) {}

  private final Regex regex;
  private final Subject text;
  private final IdentityHashMap<Term, List<Term>> references = new IdentityHashMap<>();
  private final IdentityHashMap<Term, Split> splits = new IdentityHashMap<>();
  private final IdentityHashMap<Term, Term> stars = new IdentityHashMap<>();

  /** The start and end of each group, or -1. */
  private int[] groups = {};

  Dissector(Regex regex, Subject text) {
    this.regex = regex;
    this.text = text;
  }

  /** The places of the match and of its groups, or null if a back reference rules it out. */
  int @Nullable [] divide(Term whole, int from, int to) {
    groups = new int[2 * (regex.groups() + 1)];
    Arrays.fill(groups, -1);
    groups[0] = from;
    groups[1] = to;
    return fits(whole, from, to) ? groups : null;
  }

  /** The groups and back references within a term. */
  private List<Term> references(Term term) {
    return references.computeIfAbsent(
        term,
        _ ->
            term.all().stream()
                .filter(each -> each instanceof Term.Group || each instanceof Term.BackReference)
                .toList());
  }

  /** Sets the groups in a term whose automaton is known to accept some text. */
  private boolean fits(Term term, int from, int to) {
    if (references(term).isEmpty()) {
      return true;
    }
    for (Term inner : references(term)) {
      if (inner instanceof Term.Group group) {
        groups[2 * group.number()] = -1;
      }
    }
    return switch (term) {
      case Term.Characters _, Term.Constraint _ -> true;
      case Term.BackReference reference -> repeats(reference.number(), from, to);
      case Term.Group(int number, Term body) -> {
        boolean fits = fits(body, from, to);
        groups[2 * number] = fits ? from : -1;
        groups[2 * number + 1] = to;
        yield fits;
      }
      case Term.Choice choice ->
          choice.branches().stream()
              .anyMatch(branch -> ends(branch, from, to).get(to - from) && fits(branch, from, to));
      case Term.Sequence(List<Term> parts) ->
          parts.size() == 1
              ? fits(parts.getFirst(), from, to)
              : split(splits.computeIfAbsent(term, _ -> cut(parts)), from, to, true);
      case Term.Repeat repeat ->
          (repeat.min() > 0 && !regex.refersBack())
              ? split(splits.computeIfAbsent(term, _ -> beforeLast(repeat)), from, to, false)
              : iterate(repeat, from, to);
    };
  }

  private boolean repeats(int number, int from, int to) {
    int start = groups[2 * number];
    int end = groups[2 * number + 1];
    if (start < 0 || !regex.ignoresCase()) {
      return start >= 0 && Arrays.equals(text.data(), start, end, text.data(), from, to);
    }
    return new String(text.data(), start, end - start, UTF_8)
        .equalsIgnoreCase(new String(text.data(), from, to - from, UTF_8));
  }

  /** Parts without groups choose as one, for as long as their preferences agree. */
  private Split cut(List<Term> parts) {
    int count = 1;
    Preference preference = parts.getFirst().preference();
    while (references(parts.getFirst()).isEmpty() && references(parts.get(count)).isEmpty()) {
      Preference next = parts.get(count).preference();
      if (preference != Preference.NONE && next != Preference.NONE && next != preference) {
        break;
      }
      preference = preference == Preference.NONE ? next : preference;
      count++;
    }
    return new Split(
        new Term.Sequence(parts.subList(0, count)),
        new Term.Sequence(parts.subList(count, parts.size())),
        preference);
  }

  private static Split beforeLast(Term.Repeat repeat) {
    int max = repeat.max() == Term.UNBOUNDED ? Term.UNBOUNDED : repeat.max() - 1;
    return new Split(
        new Term.Repeat(repeat.body(), repeat.min() - 1, max, repeat.own()),
        repeat.body(),
        repeat.preference());
  }

  private boolean split(Split split, int from, int to, boolean headCaptures) {
    BitSet middles = ends(split.head(), from, to);
    BitSet tails = starts(split.tail(), from, to);
    while (!middles.isEmpty()) {
      int middle = from + take(middles, split.preference());
      if (tails.get(to - middle)
          && (!headCaptures || fits(split.head(), from, middle))
          && fits(split.tail(), middle, to)) {
        return true;
      }
    }
    return false;
  }

  /** Removes and gives the preferred one of some lengths. */
  static int take(BitSet lengths, Preference preference) {
    int length = preference == Preference.SHORTEST ? lengths.nextSetBit(0) : lengths.length() - 1;
    lengths.clear(length);
    return length;
  }

  /** Cuts the text into rounds of the body. The groups keep what the last round gave them. */
  private boolean iterate(Term.Repeat repeat, int from, int to) {
    Term body = repeat.body();
    if (from == to) {
      boolean once =
          repeat.max() != 0
              && (repeat.min() > 0 || body.preference() != Preference.SHORTEST)
              && ends(body, to, to).get(0)
              && fits(body, to, to);
      return once || repeat.min() == 0;
    }
    BitSet rests =
        starts(
            stars.computeIfAbsent(
                body, _ -> new Term.Repeat(body, 0, Term.UNBOUNDED, Preference.NONE)),
            from,
            to);
    Deque<Map.Entry<Integer, BitSet>> rounds =
        new ArrayDeque<>(List.of(Map.entry(from, ends(body, from, to))));
    while (!rounds.isEmpty()) {
      int start = rounds.getLast().getKey();
      if (rounds.getLast().getValue().isEmpty()) {
        rounds.removeLast();
        continue;
      }
      int end = start + take(rounds.getLast().getValue(), body.preference());
      boolean done = end == to && rounds.size() >= repeat.min();
      boolean mayGoOn =
          rounds.size() != repeat.max()
              && (end > start || rounds.size() < repeat.min())
              && rests.get(to - end);
      if ((done || mayGoOn) && (!(done || regex.refersBack()) || fits(body, start, end))) {
        if (done) {
          return true;
        }
        rounds.add(Map.entry(end, ends(body, end, to)));
      }
    }
    return false;
  }

  private BitSet ends(Term term, int from, int to) {
    BitSet lengths = new BitSet();
    regex.automaton(term, false, false).read(text, from, to, lengths);
    return lengths;
  }

  private BitSet starts(Term term, int from, int to) {
    BitSet lengths = new BitSet();
    regex.automaton(term, true, false).read(text, to, from, lengths);
    return lengths;
  }
}
