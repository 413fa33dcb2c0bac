package dev.gannet.metadata;

import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A query or an expression as it was written, with what its names meant then. Renames change
 * neither its meaning nor this record.
 *
 * @param pins in the order of the text
 * @param zone the time zone in which its literals are read, or null if it has none that cares
 */
public record StoredSql(String text, List<StoredSql.Pin> pins, @Nullable String zone) {
  /** The start of the pin of the table whose row an expression reads without naming it. */
  public static final int ROW = Integer.MIN_VALUE;

  /**
   * What one name denotes.
   *
   * @param start its first token's offset in the text, or {@link #ROW}
   * @param name the object's name at the time
   * @param columns for an item of FROM, those that the relation had; for the row, those read
   */
  public record Pin(int start, int oid, String name, List<SeenColumn> columns) {}

  /** A column as the text knows it. */
  public record SeenColumn(int id, String name, boolean used) {}

  public StoredSql {
    pins = List.copyOf(pins);
  }

  public StoredSql(String text, List<Pin> pins) {
    this(text, pins, null);
  }

  /** Text that names nothing in the catalog. */
  public static StoredSql of(String text) {
    return new StoredSql(text, List.of());
  }

  /** The stored objects and columns without which it means nothing. */
  public Stream<Address> uses() {
    return pins.stream()
        .filter(pin -> pin.oid() >= CatalogObject.FIRST_OID)
        .flatMap(
            pin ->
                Stream.concat(
                    pin.start() == ROW ? Stream.empty() : Stream.of(Address.of(pin.oid())),
                    pin.columns().stream()
                        .filter(SeenColumn::used)
                        .map(column -> Address.ofColumn(pin.oid(), column.id()))))
        .distinct();
  }

  /** The ids of the columns of a relation that it reads. */
  public List<Integer> columnsOf(int relation) {
    return uses()
        .filter(use -> use.oid() == relation && !use.isWhole())
        .map(Address::column)
        .toList();
  }

  /** Its needs as a piece of a table, which goes along with that table's columns. */
  Stream<Dependency> dependencies(Address dependent, int table) {
    return uses()
        .map(
            on ->
                new Dependency(
                    dependent,
                    on,
                    on.oid() == table ? Dependency.Kind.OWNED : Dependency.Kind.NORMAL));
  }

  /** The same text, about copies of some of the objects. */
  public StoredSql remapped(IntUnaryOperator oids) {
    return withPins(
        pin -> new Pin(pin.start(), oids.applyAsInt(pin.oid()), pin.name(), pin.columns()));
  }

  /** The same expression, about the row of another table. */
  public StoredSql forRowOf(int table, IntUnaryOperator columnIds) {
    return withPins(
        pin ->
            pin.start() != ROW
                ? pin
                : new Pin(
                    ROW,
                    table,
                    pin.name(),
                    pin.columns().stream()
                        .map(
                            seen ->
                                new SeenColumn(
                                    columnIds.applyAsInt(seen.id()), seen.name(), seen.used()))
                        .toList()));
  }

  private StoredSql withPins(UnaryOperator<Pin> change) {
    return new StoredSql(text, pins.stream().map(change).toList(), zone);
  }
}
