package dev.gannet.coordinator.cluster;

import dev.gannet.coordinator.session.Session;
import dev.gannet.coordinator.syntax.AdminStatement;
import dev.gannet.coordinator.syntax.Statement;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.metadata.NameSpace;
import dev.gannet.metadata.Transaction;
import dev.gannet.metadata.cluster.Warehouse;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** Carries out CREATE, ALTER and DROP WAREHOUSE. Executors come and go once the change commits. */
public final class WarehouseStatements {
  private final Session session;

  public WarehouseStatements(Session session) {
    this.session = session;
  }

  public void create(AdminStatement.CreateWarehouse create) {
    session.role().requireSuperuser("create a warehouse");
    Warehouse.Change change = change(create.options());
    if (create.ifNotExists() && Warehouse.find(catalog(), create.name()).isPresent()) {
      session.notice(
          SqlError.of(
              SqlState.DUPLICATE_OBJECT,
              "warehouse \"%s\" already exists, skipping",
              create.name()));
    } else {
      catalog().create(Warehouse.of(catalog().newOid(), create.name()).changed(change));
    }
  }

  public void alter(AdminStatement.AlterWarehouse alter) {
    session.role().requireSuperuser("alter a warehouse");
    UnaryOperator<Warehouse> action =
        switch (alter.action()) {
          case SET -> warehouse -> warehouse.changed(change(alter.options()));
          case SUSPEND -> Warehouse::suspend;
          case RESUME -> Warehouse::resume;
        };
    find(alter.name(), alter.ifExists())
        .ifPresent(warehouse -> catalog().replace(warehouse, action.apply(warehouse)));
  }

  public void drop(AdminStatement.DropWarehouse drop) {
    session.role().requireSuperuser("drop a warehouse");
    find(drop.name(), drop.ifExists()).ifPresent(warehouse -> warehouse.dropFrom(catalog()));
  }

  private Optional<Warehouse> find(String name, boolean ifExists) {
    return session.shared(NameSpace.WAREHOUSE, name, ifExists).map(Warehouse.class::cast);
  }

  private static Warehouse.Change change(Map<String, Statement.Option> options) {
    PropertyList properties = new PropertyList(options);
    Warehouse.Change change =
        new Warehouse.Change(
            properties.integer("executors").orElse(null),
            properties.integer("min_executors").orElse(null),
            properties.integer("max_executors").orElse(null),
            properties.integer("auto_suspend").orElse(null),
            properties.flag("auto_resume").orElse(null));
    properties.requireAllRead();
    return change;
  }

  private Transaction catalog() {
    return session.transaction().metadata();
  }
}
