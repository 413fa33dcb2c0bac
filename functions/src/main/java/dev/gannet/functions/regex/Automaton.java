package dev.gannet.functions.regex;

import dev.gannet.functions.codec.Utf8;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Recognizes a term, reading forwards or backwards. Sets of the nondeterministic states become
 * deterministic ones as the text reaches them, and are forgotten when there are too many.
 */
final class Automaton {
  /** The most states in a term once its counted repetitions are written out. */
  private static final int MAX_NODES = 100_000;

  /** The most transitions and members that remembered states hold. */
  private static final int MAX_CELLS = 1 << 18;

  private static final int ACCEPT = 0;

  /** Takes a character, needs a constraint, or, with no term, just leads on. */
  private record Node(@Nullable Term term, long constraint, List<Integer> next) {}

  /** The nodes that a character has led to. */
  private static final class State {
    final BitSet nodes;
    final Map<Long, Closure> constrained = new HashMap<>(2);
    @Nullable Closure unconstrained;

    State(BitSet nodes) {
      this.nodes = nodes;
    }
  }

  /**
   * The nodes that a state reaches without a character, at a place where certain constraints hold.
   */
  private static final class Closure {
    final BitSet nodes;
    final boolean accepts;
    final @Nullable State[] next;

    Closure(BitSet nodes, int ranges) {
      this.nodes = nodes;
      this.accepts = nodes.get(ACCEPT);
      this.next = new State[ranges];
    }
  }

  private final Alphabet alphabet;
  private final boolean backwards;
  private final List<Node> nodes = new ArrayList<>(List.of(new Node(null, 0, List.of())));
  private final BitSet first = new BitSet();
  private final Map<BitSet, State> states = new HashMap<>();
  private final State dead = new State(new BitSet());
  private @Nullable State initial;
  private long constraints;
  private int cells;

  /**
   * @param floating whether a match may begin anywhere after the place where reading does
   */
  Automaton(Term term, Alphabet alphabet, boolean backwards, boolean floating) {
    this.alphabet = alphabet;
    this.backwards = backwards;
    int start = build(term, ACCEPT);
    first.set(floating ? loop(Term.Characters.ANY, start) : start);
  }

  /** Adds the nodes that match a term and then go on to a node, and gives the first of them. */
  private int build(Term term, int after) {
    return switch (term) {
      case Term.Characters _ -> add(term, 0, List.of(after));
      case Term.Constraint constraint ->
          add(null, 1L << alphabet.numberOf(constraint), List.of(after));
      case Term.Group group -> build(group.body(), after);
      // What it really matches is checked once the groups are known.
      case Term.BackReference _ -> loop(Term.Characters.ANY, after);
      case Term.Choice choice ->
          add(null, 0, choice.branches().stream().map(branch -> build(branch, after)).toList());
      case Term.Sequence(List<Term> parts) -> {
        int next = after;
        for (Term part : backwards ? parts : parts.reversed()) {
          next = build(part, next);
        }
        yield add(null, 0, List.of(next));
      }
      case Term.Repeat repeat -> repeat(repeat, after);
    };
  }

  private int repeat(Term.Repeat repeat, int after) {
    int next = repeat.max() == Term.UNBOUNDED ? loop(repeat.body(), after) : after;
    for (int i = repeat.min(); i < repeat.max(); i++) {
      next = add(null, 0, List.of(build(repeat.body(), next), after));
    }
    for (int i = 0; i < repeat.min(); i++) {
      next = build(repeat.body(), next);
    }
    return add(null, 0, List.of(next));
  }

  private int loop(Term body, int after) {
    List<Integer> next = new ArrayList<>(List.of(after));
    int fork = add(null, 0, next);
    next.add(build(body, fork));
    return fork;
  }

  private int add(@Nullable Term term, long constraint, List<Integer> next) {
    if (nodes.size() == MAX_NODES) {
      throw PatternText.tooComplex();
    }
    constraints |= constraint;
    nodes.add(new Node(term, constraint, next));
    return nodes.size() - 1;
  }

  /**
   * Reads from one place towards another, and tells whether a match ends anywhere.
   *
   * @param ends gets how far from the start each match ends; if null, reading stops at the first
   */
  boolean read(Subject text, int from, int to, @Nullable BitSet ends) {
    return read(text, from, to, ends, ends == null);
  }

  /** Reads forwards as far as the first match. */
  void readShortest(Subject text, int from, BitSet ends) {
    read(text, from, text.end(), ends, true);
  }

  private boolean read(Subject text, int from, int to, @Nullable BitSet ends, boolean stops) {
    if (initial == null) {
      initial = state(first);
    }
    State state = initial;
    byte[] data = text.data();
    int at = from;
    while (true) {
      Closure closure = closure(state, constraints == 0 ? 0 : text.holding(constraints, at));
      if (closure.accepts) {
        if (ends != null) {
          ends.set(Math.abs(at - from));
        }
        if (stops) {
          return true;
        }
      }
      if (at == to) {
        break;
      }
      int character = backwards ? text.before(at) : at;
      at = backwards ? character : at + (data[at] >= 0 ? 1 : Utf8.width(data[at]));
      int range = alphabet.rangeOf(Utf8.codePointAt(data, character));
      State next = closure.next[range];
      state = next != null ? next : step(closure, range);
      if (state == dead) {
        break;
      }
    }
    text.spend(Math.abs(at - from));
    return ends != null && !ends.isEmpty();
  }

  private Closure closure(State state, long holding) {
    if (holding != 0) {
      return state.constrained.computeIfAbsent(holding, _ -> close(state, holding));
    } else if (state.unconstrained == null) {
      state.unconstrained = close(state, 0);
    }
    return state.unconstrained;
  }

  private Closure close(State state, long holding) {
    BitSet reached = (BitSet) state.nodes.clone();
    Deque<Integer> open = new ArrayDeque<>(reached.stream().boxed().toList());
    while (!open.isEmpty()) {
      Node node = nodes.get(open.pop());
      for (int next :
          node.term() == null && (node.constraint() & ~holding) == 0
              ? node.next()
              : List.<Integer>of()) {
        if (!reached.get(next)) {
          reached.set(next);
          open.push(next);
        }
      }
    }
    cells += alphabet.size() + reached.size() / Short.SIZE + Long.SIZE;
    return new Closure(reached, alphabet.size());
  }

  private State step(Closure closure, int range) {
    BitSet reached = new BitSet();
    closure.nodes.stream()
        .mapToObj(nodes::get)
        .filter(
            node ->
                node.term() instanceof Term.Characters characters
                    && alphabet.isIn(range, characters))
        .forEach(node -> reached.set(node.next().getFirst()));
    if (cells > MAX_CELLS) {
      states.clear();
      initial = null;
      cells = 0;
      return state(reached);
    }
    State next = state(reached);
    closure.next[range] = next;
    return next;
  }

  private State state(BitSet members) {
    return members.isEmpty() ? dead : states.computeIfAbsent(members, State::new);
  }
}
