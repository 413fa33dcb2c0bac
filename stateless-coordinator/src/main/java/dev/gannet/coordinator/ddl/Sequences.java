package dev.gannet.coordinator.ddl;

import dev.gannet.coordinator.syntax.Definition;
import dev.gannet.coordinator.syntax.Name;
import dev.gannet.coordinator.syntax.QualifiedName;
import dev.gannet.coordinator.syntax.SequenceOptions;
import dev.gannet.coordinator.syntax.SequenceOptions.Quantity;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.storage.StoredColumn;
import dev.gannet.core.type.SqlType;
import dev.gannet.functions.codec.TextCodec;
import dev.gannet.metadata.Address;
import dev.gannet.metadata.Copies;
import dev.gannet.metadata.Schema;
import dev.gannet.metadata.Sequence;
import dev.gannet.metadata.Sequence.Steps;
import dev.gannet.metadata.Table;
import dev.gannet.metadata.Transaction;
import dev.gannet.metadata.sequence.Position;
import dev.gannet.metadata.sequence.SequenceCounters;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Creates and changes sequences. */
record Sequences(Editing editing) {
  void create(Definition.CreateSequence create) {
    Definition.NewRelation head = create.sequence();
    SequenceOptions options = create.options();
    Lookup lookup = new Lookup(editing);
    Schema schema = lookup.schemaFor(head.name(), head.persistence());
    if (options.name() != null) {
      throw SqlError.of(SqlState.SYNTAX_ERROR, "invalid sequence option SEQUENCE NAME");
    } else if (lookup.isFree(schema.oid(), head.name().name(), head.ifNotExists())) {
      Sequence sequence =
          define(schema.oid(), head.name().name(), editing.user(), SqlType.INT8, options);
      editing.transaction().create(withOwningColumn(sequence, options));
    }
  }

  /** A new sequence, not yet stored. */
  Sequence define(
      int schema, String name, int owner, SqlType defaultType, SequenceOptions options) {
    SqlType type = options.type() == null ? defaultType : editing.type(options.type());
    Steps steps = steps(type, null, options);
    long first = number(options, Quantity.RESTART).orElse(steps.start());
    requireWithin(steps, "RESTART", first);
    Transaction transaction = editing.transaction();
    return new Sequence(
        transaction.newOid(),
        schema,
        name,
        owner,
        steps,
        transaction.newStorage(),
        first,
        null,
        false);
  }

  void alter(Sequence old, SequenceOptions options) {
    alter(old, options.type() == null ? old.steps().type() : editing.type(options.type()), options);
  }

  void alter(Sequence old, SqlType type, SequenceOptions options) {
    Steps steps = steps(type, old.steps(), options);
    Sequence changed = Copies.with(withOwningColumn(old, options), "steps", steps);
    if (options.numbers().containsKey(Quantity.RESTART)) {
      changed = restarted(changed, number(options, Quantity.RESTART).orElse(steps.start()));
    }
    SequenceCounters counters = editing.transaction().sequences();
    Position position = counters.position(changed);
    requireWithin(steps, "RESTART", position.last());
    // The counter is kept, as others may draw from it until the commit. But one that can now run
    // back over values already given must not be left there by a rollback.
    if (steps.cycle() || (steps.increment() > 0) != (old.steps().increment() > 0)) {
      changed = restarted(changed, position.last());
      counters.set(changed, position);
    }
    editing.transaction().replace(old, changed);
  }

  /** A new counter takes the old one's place, so that a rollback brings that back. */
  Sequence restarted(Sequence sequence, long first) {
    return Copies.with(
        Copies.with(sequence, "counter", editing.transaction().newStorage()), "first", first);
  }

  private Sequence withOwningColumn(Sequence sequence, SequenceOptions options) {
    QualifiedName name = options.ownedBy();
    if (name == null) {
      return sequence;
    } else if (sequence.identity()) {
      throw SqlError.of(
          SqlState.FEATURE_NOT_SUPPORTED, "cannot change ownership of identity sequence");
    } else if (name.parts().equals(List.of("none"))) {
      return Copies.with(sequence, "ownedBy", null);
    } else if (name.qualifiers().isEmpty()) {
      throw SqlError.of(SqlState.SYNTAX_ERROR, "invalid OWNED BY option")
          .hint("Specify OWNED BY table.column or OWNED BY NONE.");
    }
    Table table = new Lookup(editing).table(new QualifiedName(name.qualifiers(), name.position()));
    if (table.owner() != sequence.owner() || table.schema() != sequence.schema()) {
      throw SqlError.of(
          SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE,
          "sequence must %s as table it is linked to",
          table.owner() != sequence.owner() ? "have same owner" : "be in same schema");
    }
    StoredColumn column = Editing.column(table, new Name(name.name(), name.position()));
    return Copies.with(sequence, "ownedBy", Address.ofColumn(table.oid(), column.id()));
  }

  private static Steps steps(SqlType type, @Nullable Steps old, SequenceOptions options) {
    long highest = highest(type);
    long increment = number(options, Quantity.INCREMENT).orElse(old == null ? 1 : old.increment());
    long min = increment > 0 ? 1 : -highest - 1;
    long max = increment > 0 ? highest : -1;
    // A bound that was the old type's own follows a change of type.
    if (old != null && !options.numbers().containsKey(Quantity.MINVALUE)) {
      min = old.min() == -highest(old.type()) - 1 ? -highest - 1 : old.min();
    }
    if (old != null && !options.numbers().containsKey(Quantity.MAXVALUE)) {
      max = old.max() == highest(old.type()) ? highest : old.max();
    }
    min = number(options, Quantity.MINVALUE).orElse(min);
    max = number(options, Quantity.MAXVALUE).orElse(max);
    long start =
        number(options, Quantity.START)
            .orElse(old != null ? old.start() : increment > 0 ? min : max);
    long cache = number(options, Quantity.CACHE).orElse(old == null ? 1 : old.cache());
    boolean cycle = Objects.requireNonNullElse(options.cycle(), old != null && old.cycle());
    return checked(new Steps(type, start, increment, min, max, cache, cycle));
  }

  private static Steps checked(Steps steps) {
    long highest = highest(steps.type());
    if (steps.increment() == 0) {
      throw invalid("INCREMENT must not be zero");
    } else if (steps.max() > highest || steps.max() < -highest - 1) {
      throw invalid(
          "MAXVALUE (" + steps.max() + ") is out of range for sequence data type " + steps.type());
    } else if (steps.min() > highest || steps.min() < -highest - 1) {
      throw invalid(
          "MINVALUE (" + steps.min() + ") is out of range for sequence data type " + steps.type());
    } else if (steps.min() >= steps.max()) {
      throw invalid(
          "MINVALUE (" + steps.min() + ") must be less than MAXVALUE (" + steps.max() + ")");
    } else if (steps.cache() <= 0) {
      throw invalid("CACHE (" + steps.cache() + ") must be greater than zero");
    }
    requireWithin(steps, "START", steps.start());
    return steps;
  }

  private static void requireWithin(Steps steps, String what, long value) {
    if (value < steps.min()) {
      throw invalid(
          what + " value (" + value + ") cannot be less than MINVALUE (" + steps.min() + ")");
    } else if (value > steps.max()) {
      throw invalid(
          what + " value (" + value + ") cannot be greater than MAXVALUE (" + steps.max() + ")");
    }
  }

  static boolean canCount(SqlType type) {
    return List.of(SqlType.INT2, SqlType.INT4, SqlType.INT8).contains(type);
  }

  private static long highest(SqlType type) {
    if (!canCount(type)) {
      throw invalid("sequence type must be smallint, integer, or bigint");
    }
    return type.equals(SqlType.INT2)
        ? Short.MAX_VALUE
        : type.equals(SqlType.INT4) ? Integer.MAX_VALUE : Long.MAX_VALUE;
  }

  private static Optional<Long> number(SequenceOptions options, Quantity quantity) {
    return Optional.ofNullable(options.numbers().get(quantity))
        .filter(text -> !text.isEmpty())
        .map(text -> (Long) TextCodec.of(SqlType.INT8).parse(text));
  }

  private static SqlError invalid(String message) {
    return SqlError.of(SqlState.INVALID_PARAMETER_VALUE, "%s", message);
  }
}
