package dev.gannet.functions.jsonpath;

import dev.gannet.functions.json.Json;
import dev.gannet.functions.regex.Flags;
import dev.gannet.functions.regex.Regex;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A part of a path. Each gives a sequence of items, or is a predicate. */
sealed interface PathNode {
  /** {@code $}, {@code @} and {@code last}. */
  enum Place implements PathNode {
    ROOT,
    CURRENT,
    LAST
  }

  record Literal(Json value) implements PathNode {}

  record Variable(String name) implements PathNode {}

  /** A step applied to each item of its input. */
  record Access(PathNode input, Step step) implements PathNode {}

  record Sign(boolean negative, PathNode operand) implements PathNode {}

  record Arithmetic(String symbol, PathNode left, PathNode right) implements PathNode {}

  /** What is true, false or unknown. */
  sealed interface Predicate extends PathNode {}

  /** A comparison, or {@code starts with}. */
  record Test(String symbol, PathNode left, PathNode right) implements Predicate {}

  record Junction(boolean and, Predicate left, Predicate right) implements Predicate {}

  record Not(Predicate operand) implements Predicate {}

  record IsUnknown(Predicate operand) implements Predicate {}

  record Exists(PathNode operand) implements Predicate {}

  record LikeRegex(PathNode operand, String pattern, String flags) implements Predicate {
    Regex compile() {
      return new Regex(
          pattern,
          new Flags(
              flags.contains("i"),
              !flags.contains("s"),
              flags.contains("m"),
              false,
              flags.contains("q"),
              false));
    }
  }

  /** An accessor, a filter or a method. */
  sealed interface Step {}

  record Key(String name) implements Step {}

  /** {@code .*} and {@code [*]}. */
  enum Every implements Step {
    MEMBER,
    ELEMENT
  }

  /** {@code .**}, between two depths. */
  record Descent(int from, int to) implements Step {
    static final int LAST = Integer.MAX_VALUE;
  }

  record Range(PathNode from, @Nullable PathNode to) {}

  record Subscripts(List<Range> ranges) implements Step {}

  record Filter(Predicate condition) implements Step {}

  record Method(String name, List<Integer> arguments) implements Step {}
}
