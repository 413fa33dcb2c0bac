package dev.gannet.coordinator.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement about a query that the session keeps under a name: prepared, or as a cursor. */
public sealed interface Retained extends Statement {
  /** PREPARE. */
  record Prepare(Name name, List<TypeName> types, ParsedStatement statement) implements Retained {}

  /** EXECUTE. */
  record Execute(Name name, List<Expression> arguments) implements Retained {}

  /** What DECLARE says about moving backwards. */
  enum Scroll {
    UNSTATED,
    ALWAYS,
    NEVER
  }

  /** DECLARE. */
  record Declare(Name name, Scroll scroll, boolean hold, Query query, String text)
      implements Retained {}

  /** What the count of a FETCH means. */
  enum Direction {
    /** So many rows on, or back if it is negative. */
    FORWARD,
    /** The row of that number, from the end if it is negative. */
    ABSOLUTE,
    /** The row at that distance. */
    RELATIVE
  }

  /** FETCH, or MOVE if it returns no rows. ALL arrives as the greatest count. */
  record Fetch(Name name, Direction direction, long count, boolean returnsRows)
      implements Retained {}

  /**
   * CLOSE.
   *
   * @param name null for ALL
   */
  record Close(@Nullable Name name) implements Retained {}
}
