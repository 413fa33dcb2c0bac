package dev.gannet.functions.regex;

import java.util.ArrayList;
import java.util.List;

/** A part of a regular expression. */
sealed interface Term {
  int UNBOUNDED = -1;

  /** Which of several matches from one place a term takes. */
  enum Preference {
    NONE,
    LONGEST,
    SHORTEST
  }

  /** One of some characters: ranges, each as its first code point and the one after its last. */
  record Characters(List<Integer> bounds) implements Term {
    static final Term ANY = new Characters(List.of(0, Character.MAX_CODE_POINT + 1));
  }

  record Sequence(List<Term> parts) implements Term {}

  record Choice(List<Term> branches) implements Term {}

  record Repeat(Term body, int min, int max, Preference own) implements Term {}

  record Group(int number, Term body) implements Term {}

  record BackReference(int number) implements Term {}

  /** What matches no text, but only at some places. */
  sealed interface Constraint extends Term {}

  enum Anchor implements Constraint {
    TEXT_START,
    TEXT_END,
    LINE_START,
    LINE_END,
    WORD_START,
    WORD_END,
    WORD_EDGE,
    NOT_WORD_EDGE
  }

  record Lookaround(Term body, boolean ahead, boolean negated) implements Constraint {}

  default Preference preference() {
    return switch (this) {
      case Characters _, BackReference _, Constraint _ -> Preference.NONE;
      case Choice _ -> Preference.LONGEST;
      case Group group -> group.body().preference();
      case Repeat repeat ->
          repeat.own() != Preference.NONE ? repeat.own() : repeat.body().preference();
      case Sequence sequence ->
          sequence.parts().stream()
              .map(Term::preference)
              .filter(each -> each != Preference.NONE)
              .findFirst()
              .orElse(Preference.NONE);
    };
  }

  /** The terms directly within it. */
  default List<Term> inner() {
    return switch (this) {
      case Characters _, BackReference _, Anchor _ -> List.of();
      case Sequence sequence -> sequence.parts();
      case Choice choice -> choice.branches();
      case Repeat repeat -> List.of(repeat.body());
      case Group group -> List.of(group.body());
      case Lookaround lookaround -> List.of(lookaround.body());
    };
  }

  /** It and all the terms within it. */
  default List<Term> all() {
    List<Term> all = new ArrayList<>(List.of(this));
    for (int i = 0; i < all.size(); i++) {
      all.addAll(all.get(i).inner());
    }
    return all;
  }
}
