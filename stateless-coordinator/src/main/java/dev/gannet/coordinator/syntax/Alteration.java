package dev.gannet.coordinator.syntax;

import dev.gannet.coordinator.syntax.Statement.Option;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One action of an ALTER statement. */
public sealed interface Alteration {
  /** What ALTER DATABASE can do. */
  sealed interface OfDatabase {}

  /**
   * SET and RESET of what a database's sessions start with. No name means all, and no values RESET.
   */
  record SetSetting(@Nullable String name, List<String> values) implements OfDatabase {}

  /** The options that CREATE DATABASE also takes. */
  record WithOptions(List<Option> options) implements OfDatabase {}

  /** RENAME TO. */
  record RenameTo(Name name) implements Alteration, OfDatabase {}

  /** OWNER TO a role; the current user if it is null. */
  record OwnerTo(@Nullable Name role) implements Alteration, OfDatabase {}

  /** SET SCHEMA. */
  record SetSchema(Name schema) implements Alteration {}

  /** SET or RESET of options in parentheses. */
  record SetOptions(List<Option> options, boolean reset) implements Alteration {}

  /** The options of ALTER SEQUENCE. */
  record ChangeSequence(SequenceOptions options) implements Alteration {}

  /** RENAME COLUMN. */
  record RenameColumn(Name column, Name name) implements Alteration {}

  /** An action that only tunes PostgreSQL's storage or planner, for a column or the whole. */
  record Tune(@Nullable Name column) implements Alteration {}

  /** What only ALTER TABLE can do. */
  sealed interface OfTable extends Alteration {}

  /** SET LOGGED and SET UNLOGGED. */
  record SetLogged(boolean logged) implements OfTable {}

  /** ADD COLUMN. */
  record AddColumn(TableElement.ColumnSpec column, boolean ifNotExists) implements OfTable {}

  /** DROP COLUMN. */
  record DropColumn(Name column, boolean ifExists, boolean cascade) implements OfTable {}

  /** One ALTER COLUMN TYPE. */
  record NewType(Name column, TypeName type, @Nullable Expression using) {}

  /** All of a statement's changes of type, which read the same old row and share one rewrite. */
  record Retype(List<NewType> columns) implements OfTable {}

  /** SET DEFAULT, or with null DROP DEFAULT. */
  record SetDefault(Name column, @Nullable Written<Expression> value) implements OfTable {}

  /** DROP NOT NULL. SET NOT NULL arrives as {@link AddConstraint}. */
  record DropNotNull(Name column) implements OfTable {}

  /** ADD GENERATED AS IDENTITY. */
  record AddIdentity(Name column, TableElement.Identity identity) implements OfTable {}

  /** SET GENERATED, RESTART, and SET of an option of the identity's sequence. */
  record ChangeIdentity(Name column, @Nullable Boolean always, SequenceOptions options)
      implements OfTable {}

  /** DROP IDENTITY. */
  record DropIdentity(Name column, boolean ifExists) implements OfTable {}

  /** SET EXPRESSION. */
  record SetExpression(Name column, Written<Expression> value) implements OfTable {}

  /** DROP EXPRESSION. */
  record DropExpression(Name column, boolean ifExists) implements OfTable {}

  /** ADD of a constraint. */
  record AddConstraint(TableElement.ConstraintSpec constraint) implements OfTable {}

  /** DROP CONSTRAINT. */
  record DropConstraint(Name constraint, boolean ifExists, boolean cascade) implements OfTable {}

  /** RENAME CONSTRAINT. */
  record RenameConstraint(Name constraint, Name name) implements OfTable {}

  /** VALIDATE CONSTRAINT. */
  record ValidateConstraint(Name constraint) implements OfTable {}

  /** What only ALTER TYPE or ALTER DOMAIN can do. */
  sealed interface OfType extends Alteration {}

  /** ADD VALUE: at the end, or before or after a neighbour. */
  record AddLabel(String label, boolean ifNotExists, @Nullable String neighbour, boolean before)
      implements OfType {}

  /** RENAME VALUE. */
  record RenameLabel(String old, String label) implements OfType {}

  /** A domain's SET DEFAULT, or with null DROP DEFAULT. */
  record SetDomainDefault(@Nullable Written<Expression> value) implements OfType {}

  /** ADD of a CHECK, or with no condition of NOT NULL. */
  record AddDomainConstraint(
      @Nullable Name name, @Nullable Written<Expression> condition, boolean validated)
      implements OfType {}

  /** A domain's DROP CONSTRAINT, or with no name DROP NOT NULL. */
  record DropDomainConstraint(@Nullable Name name, boolean ifExists) implements OfType {}

  /** A domain's VALIDATE CONSTRAINT. */
  record ValidateDomainConstraint(Name name) implements OfType {}

  /** A domain's RENAME CONSTRAINT. */
  record RenameDomainConstraint(Name old, Name name) implements OfType {}
}
