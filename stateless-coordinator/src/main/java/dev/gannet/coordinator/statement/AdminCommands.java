package dev.gannet.coordinator.statement;

import dev.gannet.coordinator.access.RoleStatements;
import dev.gannet.coordinator.cluster.QueueStatements;
import dev.gannet.coordinator.cluster.WarehouseStatements;
import dev.gannet.coordinator.session.Session;
import dev.gannet.coordinator.syntax.AdminStatement;
import dev.gannet.resources.ResourceManager;
import java.util.List;

/** The statements about roles, tokens, warehouses and resource queues. */
final class AdminCommands {
  private final Session session;
  private final RoleStatements roles;
  private final WarehouseStatements warehouses;
  private final QueueStatements queues;

  AdminCommands(Session session, ResourceManager resources) {
    this.session = session;
    roles = new RoleStatements(session);
    warehouses = new WarehouseStatements(session);
    queues = new QueueStatements(session, resources);
  }

  Command bind(AdminStatement statement) {
    return switch (statement) {
      case AdminStatement.CreateRole create -> write("CREATE ROLE", () -> roles.create(create));
      case AdminStatement.AlterRole alter -> write("ALTER ROLE", () -> roles.alter(alter));
      case AdminStatement.RenameRole rename -> write("ALTER ROLE", () -> roles.rename(rename));
      case AdminStatement.SetForRole set -> write("ALTER ROLE", () -> roles.set(set));
      case AdminStatement.DropRoles drop -> write("DROP ROLE", () -> roles.drop(drop));
      case AdminStatement.CreateToken create -> createToken(create);
      case AdminStatement.DropToken drop -> write("DROP TOKEN", () -> roles.drop(drop));
      case AdminStatement.CreateWarehouse create ->
          write("CREATE WAREHOUSE", () -> warehouses.create(create));
      case AdminStatement.AlterWarehouse alter ->
          write("ALTER WAREHOUSE", () -> warehouses.alter(alter));
      case AdminStatement.DropWarehouse drop ->
          write("DROP WAREHOUSE", () -> warehouses.drop(drop));
      case AdminStatement.CreateQueue create -> queue("CREATE", () -> queues.create(create));
      case AdminStatement.AlterQueue alter -> queue("ALTER", () -> queues.alter(alter));
      case AdminStatement.DropQueue drop -> queue("DROP", () -> queues.drop(drop));
    };
  }

  private Command createToken(AdminStatement.CreateToken create) {
    String tag = "CREATE TOKEN";
    return Command.listing(
        tag,
        List.of(),
        List.of("token"),
        _ -> {
          session.transaction().requireWritable(tag);
          return List.of(List.of(roles.create(create)));
        });
  }

  /** As in HAWQ, each is a transaction by itself. */
  private Command queue(String verb, Runnable work) {
    return write(
        verb + " QUEUE",
        () -> {
          session.transaction().requireAlone(verb + " RESOURCE QUEUE");
          work.run();
          session.transaction().finishImplicit();
        });
  }

  private Command write(String tag, Runnable work) {
    return Command.utility(
        tag,
        () -> {
          session.transaction().requireWritable(tag);
          work.run();
        });
  }
}
