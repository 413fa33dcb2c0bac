package dev.gannet.coordinator.calls;

import com.google.common.primitives.Longs;
import dev.gannet.coordinator.binder.Binder;
import dev.gannet.coordinator.parser.Identifiers;
import dev.gannet.coordinator.session.DrawnValues;
import dev.gannet.coordinator.syntax.Name;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.expression.Signature;
import dev.gannet.core.storage.StoredColumn;
import dev.gannet.core.type.Bytes;
import dev.gannet.core.type.RowValue;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.type.TypeKind;
import dev.gannet.metadata.Address;
import dev.gannet.metadata.Catalog;
import dev.gannet.metadata.CatalogObject;
import dev.gannet.metadata.Schema;
import dev.gannet.metadata.SchemaObject;
import dev.gannet.metadata.Sequence;
import dev.gannet.metadata.StoredSql;
import dev.gannet.metadata.View;
import dev.gannet.metadata.ViewDefinition;
import dev.gannet.metadata.sequence.Position;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The functions of sequences. */
public final class SequenceFunctions {
  private SequenceFunctions() {}

  static List<SessionFunction> all() {
    return List.of(
        new SessionFunction(
            Signature.of("nextval", TypeKind.REGCLASS),
            SqlType.INT8,
            true,
            SequenceFunctions::next),
        SessionFunction.changing(
            "currval", SqlType.INT8, SequenceFunctions::current, TypeKind.REGCLASS),
        SessionFunction.changing(
            "pg_get_sequence_data",
            SqlType.row(List.of("last_value", "is_called"), List.of(SqlType.INT8, SqlType.BOOL)),
            SequenceFunctions::data,
            TypeKind.REGCLASS),
        SessionFunction.changing("lastval", SqlType.INT8, (caller, _) -> last(caller)),
        SessionFunction.changing(
            "setval", SqlType.INT8, SequenceFunctions::set, TypeKind.REGCLASS, TypeKind.INT8),
        SessionFunction.changing(
            "setval",
            SqlType.INT8,
            SequenceFunctions::set,
            TypeKind.REGCLASS,
            TypeKind.INT8,
            TypeKind.BOOL),
        SessionFunction.changing(
            "pg_sequence_last_value",
            SqlType.INT8,
            (caller, row) ->
                Optional.of(position(caller, row))
                    .filter(Position::called)
                    .map(Position::last)
                    .orElse(null),
            TypeKind.REGCLASS),
        SessionFunction.changing(
            "pg_sequence_position",
            SqlType.INT8,
            (caller, row) -> position(caller, row).last(),
            TypeKind.REGCLASS),
        SessionFunction.stable(
            "pg_get_serial_sequence",
            SqlType.TEXT,
            SequenceFunctions::serialSequence,
            TypeKind.TEXT,
            TypeKind.TEXT));
  }

  /** A sequence as a relation of one row. */
  public static View asView(Sequence sequence) {
    String text =
        "SELECT pg_sequence_position(%d), 0::int8, pg_sequence_last_value(%d) IS NOT NULL";
    List<StoredColumn> columns =
        List.of(
            new StoredColumn(1, "last_value", SqlType.INT8, true),
            new StoredColumn(2, "log_cnt", SqlType.INT8, true),
            new StoredColumn(3, "is_called", SqlType.BOOL, true));
    StoredSql query = StoredSql.of(text.replace("%d", Integer.toString(sequence.oid())));
    return new View(
        sequence.oid(),
        sequence.schema(),
        sequence.name(),
        sequence.owner(),
        new ViewDefinition(query, columns, Map.of()));
  }

  /** Each run of rows with one sequence draws its values at once. */
  private static List<Long> next(Caller caller, List<List<Object>> rows) {
    List<Long> values = new ArrayList<>(rows.size());
    while (values.size() < rows.size()) {
      List<Object> first = rows.get(values.size());
      int count =
          (int) rows.subList(values.size(), rows.size()).stream().takeWhile(first::equals).count();
      Sequence sequence = writable(caller, first, "nextval()");
      values.addAll(Longs.asList(caller.counters().next(sequence, count)));
      caller.session().transaction().drawn().drew(sequence.oid(), values.getLast());
    }
    return values;
  }

  private static Object current(Caller caller, List<Object> row) {
    Sequence sequence = sequence(caller, row);
    return caller
        .session()
        .transaction()
        .drawn()
        .current(sequence.oid())
        .orElseThrow(() -> undefined("currval of sequence \"" + sequence.name() + "\""));
  }

  private static Object last(Caller caller) {
    DrawnValues drawn = caller.session().transaction().drawn();
    return caller
        .namespace()
        .catalog()
        .object(drawn.lastSequence())
        .flatMap(sequence -> drawn.current(sequence.oid()))
        .orElseThrow(() -> undefined("lastval"));
  }

  private static SqlError undefined(String what) {
    return SqlError.of(
        SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE, "%s is not yet defined in this session", what);
  }

  private static Object set(Caller caller, List<Object> row) {
    Sequence sequence = writable(caller, row, "setval()");
    Sequence.Steps steps = sequence.steps();
    Position position = new Position((Long) row.get(1), row.size() == 2 || row.get(2).equals(1L));
    if (position.last() < steps.min() || position.last() > steps.max()) {
      throw SqlError.of(
          SqlState.NUMERIC_VALUE_OUT_OF_RANGE,
          "setval: value %d is out of bounds for sequence \"%s\" (%d..%d)",
          position.last(),
          sequence.name(),
          steps.min(),
          steps.max());
    }
    caller.counters().set(sequence, position);
    if (position.called()) {
      caller.session().transaction().drawn().set(sequence.oid(), position.last());
    }
    return position.last();
  }

  private static Object data(Caller caller, List<Object> row) {
    Position position = position(caller, row);
    return new RowValue(List.of(position.last(), position.called() ? 1L : 0L));
  }

  private static Position position(Caller caller, List<Object> row) {
    return caller.counters().position(sequence(caller, row));
  }

  private static @Nullable Object serialSequence(Caller caller, List<Object> row) {
    Catalog catalog = caller.namespace().catalog();
    SchemaObject table =
        caller
            .namespace()
            .readable(Identifiers.parse(row.getFirst().toString(), SqlError.NO_POSITION));
    StoredColumn column =
        Binder.columns(table, List.of(new Name(row.getLast().toString(), SqlError.NO_POSITION)))
            .getFirst();
    for (CatalogObject dependent : catalog.dependents(table.oid())) {
      if (dependent instanceof Sequence sequence
          && Address.ofColumn(table.oid(), column.id()).equals(sequence.ownedBy())) {
        return Bytes.of(caller.namespace().qualified(sequence));
      }
    }
    return null;
  }

  private static Sequence writable(Caller caller, List<Object> row, String function) {
    Sequence sequence = sequence(caller, row);
    if (caller.readOnly()
        && !caller
            .namespace()
            .catalog()
            .object(sequence.schema(), Schema.class)
            .orElseThrow()
            .isTemporary()) {
      throw SqlError.of(
          SqlState.READ_ONLY_SQL_TRANSACTION,
          "cannot execute %s in a read-only transaction",
          function);
    }
    return sequence;
  }

  private static Sequence sequence(Caller caller, List<Object> row) {
    long oid = (Long) row.getFirst();
    CatalogObject object =
        caller
            .namespace()
            .inDatabase(oid)
            .orElseThrow(
                () ->
                    SqlError.of(
                        SqlState.UNDEFINED_TABLE, "could not open relation with OID %d", oid));
    if (object instanceof Sequence sequence) {
      return sequence;
    }
    throw SqlError.of(SqlState.WRONG_OBJECT_TYPE, "\"%s\" is not a sequence", object.name());
  }
}
