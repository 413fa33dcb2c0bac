package dev.gannet.metadata.simulation;

import dev.gannet.metadata.CatalogObject;
import dev.gannet.metadata.Database;
import dev.gannet.metadata.History;
import dev.gannet.metadata.MetadataService;
import dev.gannet.metadata.ObjectKind;
import dev.gannet.metadata.Transaction;
import dev.gannet.metadata.history.Clones;
import dev.gannet.metadata.history.Revivals;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Clones, drops and undrops a second database. As in SQL, each is its transaction's only change.
 */
final class DatabaseOperations {
  private static final String NAME = "copy";

  private final Client client;
  private final World world;
  private final Transaction transaction;

  DatabaseOperations(Client client) {
    this.client = client;
    world = client.world;
    transaction = client.transaction;
  }

  void any() {
    if (client.hasChanges()) {
      return;
    }
    client.sealed = true;
    Optional<Database> existing = transaction.database(NAME);
    if (existing.isPresent()) {
      transaction.drop(List.of(existing.get()), false, false, List.of());
      client.did(state -> state.dropDatabase(existing.get().oid()));
    } else {
      transaction
          .history()
          .lastDropped(CatalogObject.CLUSTER, ObjectKind.DATABASE, NAME)
          .ifPresentOrElse(this::undrop, this::cloneFirst);
    }
  }

  private void undrop(History.Dropped dropped) {
    int oid = new Revivals(transaction, _ -> {}).undrop(dropped, NAME).oid();
    Map<Integer, State.Rows> tables = world.model.at(dropped.before().version().commit()).in(oid);
    tables.values().forEach(table -> client.needed.addAll(table.files().values()));
    client.did(state -> state.createDatabase(oid, NAME, tables));
    world.count("undrop database");
  }

  private void cloneFirst() {
    Database first = transaction.database(MetadataService.FIRST_DATABASE).orElseThrow();
    int oid =
        Clones.ofPresent(transaction, _ -> {})
            .container(first, NAME, CatalogObject.SUPERUSER)
            .oid();
    Map<Integer, State.Rows> tables = new HashMap<>();
    client
        .view()
        .in(first.oid())
        .forEach(
            (original, rows) -> {
              int copy =
                  transaction
                      .relation(RowFiles.schema(transaction, oid).oid(), rows.name())
                      .orElseThrow()
                      .oid();
              world.model.shorten(copy, world.model.retention(original));
              tables.put(copy, rows.at(oid, rows.name()));
            });
    client.did(state -> state.createDatabase(oid, NAME, tables));
    world.count("clone database");
  }
}
