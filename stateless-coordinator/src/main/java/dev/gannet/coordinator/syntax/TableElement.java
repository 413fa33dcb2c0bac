package dev.gannet.coordinator.syntax;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One entry in the parentheses of CREATE TABLE. */
public sealed interface TableElement {
  /** A column. Its constraints arrive as those of the table that they stand for. */
  record ColumnSpec(
      Name name, TypeName type, @Nullable ValueSpec value, List<ConstraintSpec> constraints)
      implements TableElement {}

  /** LIKE. */
  record Like(QualifiedName source, Set<Copied> including) implements TableElement {}

  /** What LIKE may include, by its keyword. */
  enum Copied {
    COMMENTS,
    COMPRESSION,
    CONSTRAINTS,
    DEFAULTS,
    GENERATED,
    IDENTITY,
    INDEXES,
    STATISTICS,
    STORAGE
  }

  /** A constraint. */
  record ConstraintSpec(@Nullable Name name, Rule rule, boolean notValid) implements TableElement {}

  /** Where a column's value comes from. */
  sealed interface ValueSpec {}

  /** DEFAULT. */
  record DefaultValue(Written<Expression> expression) implements ValueSpec {}

  /** GENERATED AS IDENTITY. */
  record Identity(boolean always, SequenceOptions options) implements ValueSpec {}

  /** GENERATED ALWAYS AS an expression. */
  record Generated(Written<Expression> expression, boolean virtual) implements ValueSpec {}

  /** The type {@code serial} or its like, which arrives as the integer type that it stands for. */
  record Serial() implements ValueSpec {}

  /** What a constraint demands. */
  sealed interface Rule {}

  /** NOT NULL. */
  record NotNull(Name column) implements Rule {}

  /** CHECK. */
  record Check(Written<Expression> condition) implements Rule {}

  /** PRIMARY KEY or UNIQUE. */
  record Key(boolean primary, List<Name> columns, List<Name> included, boolean nullsNotDistinct)
      implements Rule {}

  /** PRIMARY KEY or UNIQUE, USING INDEX. */
  record KeyFromIndex(boolean primary, Name index) implements Rule {}

  /**
   * FOREIGN KEY.
   *
   * @param referenced empty for the primary key
   * @param clauses as {@link Constraint.Reference} has them
   */
  record ForeignKey(
      List<Name> columns, QualifiedName table, List<Name> referenced, Map<String, String> clauses)
      implements Rule {}
}
