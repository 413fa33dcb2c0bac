package dev.gannet.metadata.simulation;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.storage.StoredColumn;
import dev.gannet.core.type.SqlType;
import dev.gannet.metadata.CatalogObject;
import dev.gannet.metadata.History;
import dev.gannet.metadata.ObjectKind;
import dev.gannet.metadata.Table;
import dev.gannet.metadata.Transaction;
import dev.gannet.metadata.history.Clones;
import dev.gannet.metadata.history.Retention;
import dev.gannet.metadata.history.Revivals;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;

/** DDL and time travel on tables, in the product and in the model. */
final class TableOperations {
  private static final List<String> NAMES = List.of("a", "b", "c", "d");
  private static final List<Integer> RETENTION_SECONDS = List.of(0, 0, 2, 8, 20);

  private final Client client;
  private final World world;
  private final Transaction transaction;

  TableOperations(Client client) {
    this.client = client;
    world = client.world;
    transaction = client.transaction;
  }

  void create() {
    int database = world.pick(client.view().databases().keySet());
    Table table =
        transaction.createTable(
            RowFiles.schema(transaction, database),
            world.pick(NAMES),
            CatalogObject.SUPERUSER,
            List.of(RowFiles.COLUMN),
            Map.of());
    client.did(
        state ->
            state.create(
                table.oid(),
                new State.Rows(
                    database, table.name(), List.of(RowFiles.COLUMN.id()), new TreeMap<>())));
    if (world.random.nextInt(4) > 0) {
      setRetention(table.oid());
    }
  }

  void setRetention(int oid) {
    Duration retention = Duration.ofSeconds(world.pick(RETENTION_SECONDS));
    world.model.shorten(oid, retention);
    Table table = client.table(oid);
    transaction.replace(
        table, table.edit().options(Map.of(Retention.NAME, Retention.format(retention))).build());
    client.did(state -> state.change(oid, UnaryOperator.identity()));
  }

  void addColumn(int oid) {
    Table table = client.table(oid);
    int id = table.lastColumnId() + 1;
    Table wider =
        transaction.replace(
            table,
            table.edit().putColumn(new StoredColumn(id, "c" + id, SqlType.INT8, false)).build());
    List<Integer> columns = wider.columns().stream().map(StoredColumn::id).toList();
    client.did(
        state ->
            state.change(
                oid, old -> new State.Rows(old.database(), old.name(), columns, old.files())));
  }

  void truncate(int oid) {
    Table table = client.table(oid);
    transaction.replace(table, table.edit().storages(List.of(transaction.newStorage())).build());
    client.replaced.add(oid);
    client.did(state -> state.change(oid, old -> old.withFiles(Map::clear)));
  }

  void drop(int oid) {
    transaction.drop(List.of(client.table(oid)), false, false, List.of());
    client.replaced.add(oid);
    client.did(state -> state.drop(oid));
  }

  void undrop() {
    int database = world.pick(client.view().databases().keySet());
    for (String name : NAMES) {
      Optional<History.Dropped> dropped =
          transaction
              .history()
              .lastDropped(RowFiles.schema(transaction, database).oid(), ObjectKind.TABLE, name);
      if (dropped.isEmpty()) {
        world.check(
            !world.model.canUndrop(database, name, client.snapshot()),
            "a retained table cannot be undropped");
      } else {
        String newName = world.pick(NAMES);
        int oid = new Revivals(transaction, _ -> {}).undrop(dropped.get(), newName).oid();
        State.Rows table =
            world.model.at(dropped.get().before().version().commit()).tables().get(oid);
        client.needed.addAll(table.files().values());
        client.did(state -> state.create(oid, table.at(database, newName)));
        world.count("undrop");
        return;
      }
    }
  }

  void cloneNow(int oid) {
    clone(
        Clones.ofPresent(transaction, _ -> {}), client.table(oid), client.view().tables().get(oid));
  }

  void cloneThen(int oid) {
    inThePast(
        oid,
        (past, then) ->
            clone(
                Clones.ofPast(transaction, past, _ -> {}),
                past.object(oid, Table.class).orElseThrow(),
                then));
  }

  private void clone(Clones clones, Table original, State.Rows rows) {
    int database = world.pick(client.view().databases().keySet());
    Table copy =
        clones.table(
            original,
            RowFiles.schema(transaction, database),
            world.pick(NAMES),
            CatalogObject.SUPERUSER);
    world.model.shorten(copy.oid(), world.model.retention(original.oid()));
    client.did(state -> state.create(copy.oid(), rows.at(database, copy.name())));
    world.count("clone");
  }

  void restore(int oid) {
    inThePast(
        oid,
        (past, then) -> {
          new Revivals(transaction, _ -> {}).restore(client.table(oid), past, List.of());
          client.replaced.add(oid);
          client.did(state -> state.change(oid, old -> then.at(old.database(), old.name())));
          world.count("restore");
        });
  }

  void readThen(int oid) {
    inThePast(
        oid,
        (past, then) -> {
          Table table = past.object(oid, Table.class).orElseThrow();
          world.checkEqual(
              client.files.read(past, table, past.files(table)), then, "a table in the past");
          world.count("time travel");
        });
  }

  /**
   * Picks a time, mostly near the edge of retention, and goes on if the table was there and is
   * retained.
   */
  private void inThePast(int oid, BiConsumer<History.Past, State.Rows> work) {
    Instant time =
        world
            .scheduler
            .instant()
            .minusMillis(
                (long) (world.model.retention(oid).toMillis() * world.random.nextDouble(0, 1.2))
                    + world.random.nextInt(200));
    try {
      History.Past past = transaction.history().at(time);
      world.check(
          world.model.isAsOf(past.version().commit(), time),
          "a time resolves to the wrong version");
      State.Rows then = world.model.at(past.version().commit()).tables().get(oid);
      world.checkEqual(past.object(oid).isPresent(), then != null, "whether a table existed");
      if (then != null) {
        past.files(past.object(oid, Table.class).orElseThrow());
        client.needed.addAll(then.files().values());
        work.accept(past, then);
      }
    } catch (SqlError e) {
      if (e.state() != SqlState.SNAPSHOT_TOO_OLD) {
        throw e;
      }
      world.check(!world.model.isRetained(oid, time), "retained history is refused");
      client.close();
    }
  }
}
