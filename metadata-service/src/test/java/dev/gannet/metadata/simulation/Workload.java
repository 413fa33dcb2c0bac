package dev.gannet.metadata.simulation;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.metadata.MetadataService;
import dev.gannet.metadata.backup.Backup;
import dev.gannet.metadata.collect.Turn;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/**
 * One coordinator, restarted whenever it crashes, which takes random steps in a few transactions at
 * once.
 */
final class Workload implements Runnable {
  private static final int CONNECTIONS = 2;

  /** A step in a transaction, and how likely it is. */
  private record Step(int weight, boolean changes, Consumer<Client> action) {}

  private static final List<Step> STEPS =
      List.of(
          new Step(30, false, Client::commit),
          new Step(2, false, Client::close),
          new Step(2, false, Client::refresh),
          new Step(2, true, Client::savepointOrRollBack),
          new Step(
              2,
              false,
              client ->
                  client.world.checkEqual(
                      client.files.read(client.transaction), client.view(), "the cluster")),
          new Step(8, false, onRows(RowOperations::read)),
          new Step(22, true, onRows(RowOperations::insert)),
          new Step(14, true, onRows(RowOperations::delete)),
          new Step(10, true, onRows(RowOperations::compact)),
          new Step(5, false, onTable(TableOperations::readThen)),
          new Step(1, true, client -> new TableOperations(client).create()),
          new Step(3, true, client -> new TableOperations(client).undrop()),
          new Step(2, true, onTable(TableOperations::drop)),
          new Step(1, true, onTable(TableOperations::truncate)),
          new Step(1, true, onTable(TableOperations::addColumn)),
          new Step(1, true, onTable(TableOperations::setRetention)),
          new Step(2, true, onTable(TableOperations::cloneNow)),
          new Step(2, true, onTable(TableOperations::cloneThen)),
          new Step(2, true, onTable(TableOperations::restore)),
          new Step(3, true, client -> new DatabaseOperations(client).any()));

  private static final List<Step> BY_WEIGHT =
      STEPS.stream().flatMap(step -> Collections.nCopies(step.weight(), step).stream()).toList();

  private final World world;
  private final int steps;
  private final Client[] clients = new Client[CONNECTIONS];
  private Node node;

  Workload(World world, int steps) {
    this.world = world;
    this.steps = steps;
    node = new Node(world);
  }

  private static Consumer<Client> onRows(Consumer<RowOperations> action) {
    return withTable((client, oid) -> action.accept(new RowOperations(client, oid)));
  }

  private static Consumer<Client> onTable(BiConsumer<TableOperations, Integer> action) {
    return withTable((client, oid) -> action.accept(new TableOperations(client), oid));
  }

  private static Consumer<Client> withTable(BiConsumer<Client, Integer> action) {
    return client -> {
      Set<Integer> tables = client.view().tables().keySet();
      if (!tables.isEmpty()) {
        action.accept(client, client.world.pick(tables));
      } else if (!client.sealed) {
        new TableOperations(client).create();
      }
    };
  }

  /** For a wait that would hold up the simulation. */
  static void giveUpIfWaiting() {
    if (StackWalker.getInstance()
        .walk(
            frames ->
                frames
                    .skip(1)
                    .limit(1)
                    .anyMatch(caller -> caller.getClassName().equals(Turn.class.getName())))) {
      throw SqlError.of(SqlState.OBJECT_IN_USE, "another process has the turn");
    }
  }

  @Override
  public void run() {
    for (int i = 0; i < steps && world.violation().isEmpty(); i++) {
      try {
        step();
      } catch (RuntimeException | Error e) {
        if (node.hasCrashed()) {
          node = new Node(world);
          Arrays.fill(clients, null);
        } else if (e instanceof SqlError error) {
          world.expect(error);
        } else {
          world.fail("a step failed: " + e, e);
        }
      }
    }
  }

  private void step() {
    MetadataService service = node.service();
    int roll = world.random.nextInt(100);
    Runnable impatient = Workload::giveUpIfWaiting;
    if (roll < 5) {
      maintain(() -> service.collector().expire(impatient));
    } else if (roll < 10) {
      maintain(() -> service.collector().reclaim(impatient));
      world.count("collection");
    } else if (roll < 11) {
      service.backUp(node.archive, new Backup.Options(2, false, Runnable::run, impatient));
      world.count("backup");
    } else if (roll < 17) {
      node.idle(world.random.nextInt(1, 5));
    } else {
      // The last connection is seldom attended to, so its transactions are long.
      inTransaction(world.random.nextInt(5) == 0 ? CONNECTIONS - 1 : 0);
    }
  }

  /**
   * A collector that was frozen past its lease may miss a manifest that its successor has deleted.
   */
  private void maintain(Runnable work) {
    long epoch = node.service().epoch();
    try {
      work.run();
    } catch (SqlError e) {
      if (e.state() != SqlState.UNDEFINED_FILE || world.isAlive(epoch)) {
        throw e;
      }
    }
  }

  private void inTransaction(int connection) {
    if (clients[connection] == null || clients[connection].isOver()) {
      clients[connection] = new Client(node);
    }
    Client client = clients[connection];
    Step step = world.pick(BY_WEIGHT);
    node.client = client;
    try {
      client.view();
      if (!(client.sealed && step.changes())) {
        step.action().accept(client);
      }
    } catch (State.Clash _) {
      // Its changes do not fit its refreshed snapshot, so the model cannot say what it sees. It
      // must not commit them.
      client.commit();
    } catch (SqlError e) {
      client.close();
      if (!client.mayLoseFiles(e)) {
        throw e;
      }
    } finally {
      node.client = null;
    }
  }
}
