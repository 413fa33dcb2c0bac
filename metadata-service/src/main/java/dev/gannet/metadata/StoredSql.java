package dev.gannet.metadata;

import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;

/**
 * A query or an expression as it was written, with what its names meant then. Renames change
 * neither its meaning nor this record.
 *
 * @param pins in the order of the text
 */
public record StoredSql(String text, List<StoredSql.Pin> pins) {
  /** How a name is written. */
  public enum Form {
    /** As a dotted name. */
    NAME,
    /** Within a string, as in {@code nextval('s')}. */
    STRING,
    /** As an item of FROM. */
    FROM_ITEM,
    /** As an item of FROM with an alias. */
    ALIASED_FROM_ITEM,
    /** As the relation in front of a column's name, with its schema. */
    QUALIFIER,
    /** Not at all: the text relies on it. */
    IMPLIED
  }

  /**
   * One name.
   *
   * @param start its first token's offset in the text
   * @param columns for an item of FROM, those that the relation had
   */
  public record Pin(int start, Form form, Address target, List<SeenColumn> columns) {}

  /** A column as the text knows it. */
  public record SeenColumn(int id, String name, boolean used) {}

  public StoredSql {
    pins = List.copyOf(pins);
  }

  /** Text that names nothing in the catalog. */
  public static StoredSql of(String text) {
    return new StoredSql(text, List.of());
  }

  /** The objects and columns without which it means nothing. */
  public Stream<Address> uses() {
    return pins.stream()
        .flatMap(
            pin ->
                Stream.concat(
                    Stream.of(pin.target()),
                    pin.columns().stream()
                        .filter(SeenColumn::used)
                        .map(column -> Address.ofColumn(pin.target().oid(), column.id()))))
        .filter(address -> address.oid() != 0)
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
    return new StoredSql(
        text,
        pins.stream()
            .map(
                pin ->
                    new Pin(
                        pin.start(),
                        pin.form(),
                        Address.ofColumn(
                            oids.applyAsInt(pin.target().oid()), pin.target().column()),
                        pin.columns()))
            .toList());
  }
}
