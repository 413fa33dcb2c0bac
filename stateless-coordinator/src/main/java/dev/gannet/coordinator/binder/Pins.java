package dev.gannet.coordinator.binder;

import dev.gannet.coordinator.bound.Scalar;
import dev.gannet.coordinator.bound.Variable;
import dev.gannet.coordinator.syntax.Expression;
import dev.gannet.coordinator.syntax.Written;
import dev.gannet.core.type.SqlType;
import dev.gannet.functions.datetime.Zone;
import dev.gannet.metadata.Address;
import dev.gannet.metadata.CatalogObject;
import dev.gannet.metadata.SchemaObject;
import dev.gannet.metadata.StoredSql;
import dev.gannet.metadata.StoredSql.Pin;
import dev.gannet.metadata.StoredSql.SeenColumn;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What the names of a stored text denote, by their positions. They are noted while the text is
 * first bound, and stand in for the search path whenever it is bound again.
 */
public final class Pins {
  /** For a text that is not stored. */
  static final Pins NONE = new Pins(false);

  private final boolean noting;
  private final SortedMap<Integer, Pin> byStart = new TreeMap<>();
  private final Set<Address> used = new HashSet<>();

  private @Nullable String zone;
  private @Nullable Trace trace;

  private Pins(boolean noting) {
    this.noting = noting;
  }

  static Pins noting() {
    return new Pins(true);
  }

  static Pins of(StoredSql sql) {
    Pins pins = new Pins(false);
    sql.pins().forEach(pin -> pins.byStart.put(pin.start(), pin));
    pins.zone = sql.zone();
    return pins;
  }

  static Pins of(StoredSql sql, Trace trace) {
    Pins pins = of(sql);
    pins.trace = trace;
    return pins;
  }

  /** Where to note what each node turns out to be; null unless the text is to be printed. */
  @Nullable Trace trace() {
    return trace;
  }

  /** The zone in which literals are read: a stored text keeps that of the session that wrote it. */
  Zone literalZone(Zone session) {
    if (noting) {
      zone = session.name();
    }
    return zone == null || zone.equals(session.name()) ? session : Zone.named(zone);
  }

  Optional<Pin> at(int position) {
    return noting ? Optional.empty() : Optional.ofNullable(byStart.get(position));
  }

  void note(int position, CatalogObject object) {
    if (noting) {
      List<SeenColumn> columns =
          object instanceof SchemaObject relation
              ? relation.columns().stream()
                  .map(column -> new SeenColumn(column.id(), column.name(), false))
                  .toList()
              : List.of();
      byStart.put(position, new Pin(position, object.oid(), object.name(), columns));
    }
  }

  /** Notes that the text reads a column, which therefore cannot be dropped. */
  void use(Range.Field field, int position) {
    if (trace != null) {
      trace.reads(field, position);
    }
    if (noting) {
      used.add(Address.ofColumn(field.tableOid(), field.columnNumber()));
    }
  }

  /** The text with all that was noted. */
  StoredSql store(Written<?> written) {
    List<Pin> pins = new ArrayList<>();
    for (Pin pin : byStart.values()) {
      boolean row = pin.start() == StoredSql.ROW;
      List<SeenColumn> columns =
          pin.columns().stream()
              .map(
                  c ->
                      new SeenColumn(
                          c.id(), c.name(), used.contains(Address.ofColumn(pin.oid(), c.id()))))
              .filter(column -> !row || column.used())
              .toList();
      pins.add(
          new Pin(
              row ? pin.start() : pin.start() - written.start(), pin.oid(), pin.name(), columns));
    }
    return new StoredSql(written.text(), pins, zone);
  }

  /**
   * A relation's rows with the columns that the text saw, under the names that they had. One that
   * has been dropped is never read, but holds its place for a list of aliases.
   */
  Output asSeen(Output now, int position, Pass pass) {
    List<SeenColumn> seen = at(position).map(Pin::columns).orElse(List.of());
    if (seen.isEmpty()) {
      return now;
    }
    Map<Integer, Output.Item> byId = new HashMap<>();
    now.columns().forEach(column -> byId.put(column.columnNumber(), column));
    List<Output.Item> columns = new ArrayList<>();
    List<Scalar> values = new ArrayList<>();
    for (SeenColumn column : seen) {
      Output.Item item = byId.get(column.id());
      values.add(item == null ? Scalars.nullOf(SqlType.TEXT) : item.variable());
      columns.add(item == null ? placeHolder(column, position, pass) : item.named(column.name()));
    }
    Output output = new Output(now.relation(), columns);
    return output.variables().equals(now.variables())
        ? output
        : output.with(Relations.project(now.relation(), output.variables(), values));
  }

  private static Output.Item placeHolder(SeenColumn column, int position, Pass pass) {
    Variable variable = pass.variable(column.name(), SqlType.TEXT);
    Operand operand = new Operand(variable, new Expression.Star(List.of(), position));
    return new Output.Item(column.name(), variable, operand, 0, 0);
  }
}
