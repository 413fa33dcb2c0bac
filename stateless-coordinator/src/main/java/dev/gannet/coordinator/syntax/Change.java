package dev.gannet.coordinator.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** INSERT, UPDATE, DELETE or MERGE. It is the body of a statement's query, or of a WITH query. */
public sealed interface Change extends QueryBody {
  Subject subject();

  @Nullable Returning returning();

  /** The table that is changed. */
  record Subject(QualifiedName table, @Nullable Name alias) {}

  /** RETURNING, with the names that its WITH gives to the old and the new row. */
  record Returning(
      List<QueryBody.Target> targets, @Nullable Name oldAlias, @Nullable Name newAlias) {}

  /**
   * One entry of SET.
   *
   * @param isList whether the columns are in parentheses, so that the value is a row or a query
   * @param isPartial whether a field or an element of a column is named
   */
  record Assignment(List<Name> columns, boolean isList, boolean isPartial, Expression value) {}

  /** Whose value an identity column gets when the statement gives one. */
  enum Overriding {
    NONE,
    SYSTEM,
    USER
  }

  /** What is done about one row. */
  sealed interface Step {}

  /**
   * Rows to insert.
   *
   * @param columns empty if none are named
   * @param source null for DEFAULT VALUES
   */
  record Add(List<Name> columns, Overriding overriding, @Nullable Query source) implements Step {}

  /** UPDATE SET. */
  record Alter(List<Assignment> assignments) implements Step {}

  /** DELETE. */
  record Remove() implements Step {}

  /** DO NOTHING. */
  record Nothing() implements Step {}

  /**
   * ON CONFLICT. Without keys or a constraint, every unique index is an arbiter.
   *
   * @param predicate the WHERE after the keys
   * @param update null for DO NOTHING
   * @param where the WHERE after SET
   */
  record OnConflict(
      List<Expression> keys,
      @Nullable Expression predicate,
      @Nullable Name constraint,
      @Nullable Alter update,
      @Nullable Expression where) {}

  /** Which sides of a MERGE have a row. */
  enum Match {
    BOTH,
    SOURCE_ONLY,
    TARGET_ONLY
  }

  /** One WHEN of a MERGE. */
  record When(Match match, @Nullable Expression condition, Step step) {}

  /** INSERT. */
  record Insert(
      Subject subject, Add rows, @Nullable OnConflict onConflict, @Nullable Returning returning)
      implements Change {}

  /** UPDATE. */
  record Update(
      Subject subject,
      Alter set,
      List<FromItem> from,
      @Nullable Expression where,
      @Nullable Returning returning)
      implements Change {}

  /** DELETE. */
  record Delete(
      Subject subject,
      List<FromItem> using,
      @Nullable Expression where,
      @Nullable Returning returning)
      implements Change {}

  /** MERGE. */
  record Merge(
      Subject subject,
      FromItem source,
      Expression on,
      List<When> whens,
      @Nullable Returning returning)
      implements Change {}
}
