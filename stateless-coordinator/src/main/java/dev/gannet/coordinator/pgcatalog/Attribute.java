package dev.gannet.coordinator.pgcatalog;

import dev.gannet.coordinator.binder.Namespace;
import dev.gannet.coordinator.calls.SequenceFunctions;
import dev.gannet.core.storage.StoredColumn;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.type.TypeParts;
import dev.gannet.metadata.CatalogObject;
import dev.gannet.metadata.ColumnDefault;
import dev.gannet.metadata.DefinedType;
import dev.gannet.metadata.Index;
import dev.gannet.metadata.SchemaObject;
import dev.gannet.metadata.Sequence;
import dev.gannet.metadata.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * A column of a relation or an index. Its number is its id.
 *
 * @param dropped whether it only fills a gap in the numbers, which clients expect to be dense
 */
record Attribute(Placed<CatalogObject> relation, StoredColumn column, boolean dropped) {
  static List<Attribute> all(Namespace namespace) {
    return Placed.relations(namespace).stream().flatMap(relation -> of(relation).stream()).toList();
  }

  static List<Attribute> of(Placed<CatalogObject> relation) {
    List<Attribute> attributes = new ArrayList<>();
    for (StoredColumn column : columns(relation)) {
      while (attributes.size() + 1 < column.id()) {
        int id = attributes.size() + 1;
        attributes.add(
            new Attribute(
                relation,
                new StoredColumn(id, "........pg.dropped." + id + "........", SqlType.INT4, false),
                true));
      }
      attributes.add(new Attribute(relation, column, false));
    }
    return attributes;
  }

  private static List<StoredColumn> columns(Placed<CatalogObject> relation) {
    return switch (relation.object()) {
      case SchemaObject rows -> rows.columns();
      case Sequence sequence -> SequenceFunctions.asView(sequence).columns();
      case Index index -> indexed(index, (Table) relation.whole());
      case DefinedType type when PgType.isComposite(type) -> fields(type.type().fields());
      default -> List.of();
    };
  }

  private static List<StoredColumn> fields(TypeParts.Fields fields) {
    return IntStream.range(0, fields.names().size())
        .mapToObj(i -> new StoredColumn(i + 1, fields.names().get(i), fields.types().get(i), false))
        .toList();
  }

  private static List<StoredColumn> indexed(Index index, Table table) {
    List<StoredColumn> columns = new ArrayList<>();
    for (int id : KeyTables.columns(index)) {
      Optional<StoredColumn> column = table.column(id);
      columns.add(
          new StoredColumn(
              columns.size() + 1,
              column.map(StoredColumn::name).orElse("expr"),
              column.map(StoredColumn::type).orElse(SqlType.TEXT),
              false));
    }
    return columns;
  }

  SqlType type() {
    return column.type();
  }

  Optional<ColumnDefault> value() {
    return relation.as(Table.class).flatMap(table -> table.defaultOf(column));
  }

  /** Its default or its generating expression. An identity column has neither. */
  Optional<ColumnDefault> expression() {
    return value().filter(value -> !value.isIdentity());
  }

  boolean is(ColumnDefault.Kind kind) {
    return value().filter(value -> value.kind() == kind).isPresent();
  }
}
