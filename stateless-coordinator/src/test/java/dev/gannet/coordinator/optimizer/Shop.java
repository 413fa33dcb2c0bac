package dev.gannet.coordinator.optimizer;

import dev.gannet.coordinator.binder.Binder;
import dev.gannet.coordinator.binder.Namespace;
import dev.gannet.coordinator.binder.ParameterTypes;
import dev.gannet.coordinator.bound.BoundQuery;
import dev.gannet.coordinator.parser.Parser;
import dev.gannet.core.storage.StoredColumn;
import dev.gannet.core.type.SqlType;
import dev.gannet.metadata.Catalog;
import dev.gannet.metadata.CatalogObject;
import dev.gannet.metadata.Database;
import dev.gannet.metadata.NameSpace;
import dev.gannet.metadata.Schema;
import dev.gannet.metadata.Table;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A catalog with statistics and no data. Only the columns named {@code id} are NOT NULL. */
final class Shop implements Catalog {
  private static final Database DATABASE = new Database(1, "shop", 0);
  private static final Schema SCHEMA = new Schema(2, DATABASE.oid(), "public", 0);

  /** A column whose values, unless they are text, run from 1 to their count. */
  private record Column(String name, SqlType type, long distinct) {}

  private final List<CatalogObject> objects = new ArrayList<>(List.of(DATABASE, SCHEMA));
  private final Map<Integer, TableStatistics> statistics = new HashMap<>();

  Shop() {
    Column day = new Column("day", SqlType.DATE, 1_000);
    Column product = integer("product", 10_000);
    Column customer = integer("customer", 100_000);
    table("sales", 10_000_000, day, product, customer, integer("quantity", 10));
    table("returns", 500_000, day, product, customer);
    table("customers", 100_000, integer("region", 20), new Column("name", SqlType.TEXT, 100_000));
    table("products", 10_000, integer("size", 100), new Column("name", SqlType.TEXT, 10_000));
    table("regions", 20, new Column("name", SqlType.TEXT, 20));
  }

  LogicalPlan plan(String sql) {
    Binder binder = new Binder(new Namespace(this, DATABASE, List.of(SCHEMA.name())));
    BoundQuery query = binder.query(Parser.parseQuery(sql), ParameterTypes.declared(List.of()));
    return Optimizer.optimize(query.relation(), statistics::get);
  }

  private static Column integer(String name, long distinct) {
    return new Column(name, SqlType.INT4, distinct);
  }

  private void table(String name, long rows, Column... others) {
    List<StoredColumn> columns = new ArrayList<>();
    Map<Integer, TableStatistics.Column> values = new HashMap<>();
    for (Column column :
        Stream.concat(Stream.of(integer("id", rows)), Stream.of(others)).toList()) {
      int id = columns.size() + 1;
      columns.add(new StoredColumn(id, column.name(), column.type(), id == 1));
      values.put(
          id,
          column.type().equals(SqlType.TEXT)
              ? new TableStatistics.Column(0, null, null, (double) column.distinct(), 20)
              : new TableStatistics.Column(
                  0, 1L, column.distinct(), (double) column.distinct(), 4));
    }
    int oid = CatalogObject.FIRST_OID + objects.size();
    objects.add(Table.of(oid, SCHEMA.oid(), name, 0, columns, 1));
    statistics.put(oid, new TableStatistics(rows, values));
  }

  @Override
  public Optional<CatalogObject> object(int oid) {
    return objects.stream().filter(object -> object.oid() == oid).findFirst();
  }

  @Override
  public Optional<CatalogObject> child(int parent, NameSpace space, String name) {
    return children(parent).stream().filter(object -> object.name().equals(name)).findFirst();
  }

  @Override
  public List<CatalogObject> children(int parent) {
    return objects.stream()
        .filter(object -> object.parent() == parent)
        .sorted(Comparator.comparing(CatalogObject::name))
        .toList();
  }

  @Override
  public List<CatalogObject> dependents(int oid) {
    return List.of();
  }
}
