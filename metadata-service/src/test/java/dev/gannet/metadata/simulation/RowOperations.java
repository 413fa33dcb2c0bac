package dev.gannet.metadata.simulation;

import com.google.common.collect.Lists;
import dev.gannet.core.storage.DataFile;
import dev.gannet.metadata.StoredFile;
import dev.gannet.metadata.Table;
import dev.gannet.metadata.Transaction;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.roaringbitmap.RoaringBitmap;

/** Reads and changes one table's rows, in the product and in the model. */
final class RowOperations {
  private final Client client;
  private final World world;
  private final Transaction transaction;
  private final Table table;
  private final int oid;

  RowOperations(Client client, int oid) {
    this.client = client;
    this.oid = oid;
    world = client.world;
    transaction = client.transaction;
    table = client.table(oid);
  }

  private List<StoredFile> contents() {
    return transaction.contents(table).files();
  }

  void read() {
    world.checkEqual(
        client.files.read(transaction, table, contents()),
        client.view().tables().get(oid),
        "a table");
  }

  void insert() {
    List<Long> rows = Stream.generate(world::newNumber).limit(world.random.nextInt(1, 5)).toList();
    DataFile file = write(rows);
    transaction.append(table, List.of(file));
    client.did(
        state ->
            state.change(
                oid,
                old ->
                    old.withFiles(files -> rows.forEach(row -> files.put(row, file.location())))));
  }

  void delete() {
    Map<Long, RoaringBitmap> addresses = new TreeMap<>();
    Set<Long> rows = new TreeSet<>();
    for (StoredFile file : some(contents())) {
      client
          .files
          .read(file)
          .forEach(
              (position, row) -> {
                if (world.random.nextInt(3) > 0) {
                  addresses.computeIfAbsent(file.id(), _ -> new RoaringBitmap()).add(position);
                  rows.add(row);
                }
              });
    }
    transaction.delete(table, addresses);
    if (!rows.isEmpty()) {
      client.did(
          state ->
              state.change(
                  oid,
                  old ->
                      old.withFiles(
                          files -> {
                            State.require(
                                files.keySet().containsAll(rows) || client.replaced.contains(oid),
                                "a row is deleted twice");
                            files.keySet().removeAll(rows);
                          })));
    }
  }

  void compact() {
    List<StoredFile> inputs = some(contents());
    if (client.hasChanges() || inputs.isEmpty()) {
      return;
    }
    List<Long> rows =
        inputs.stream().flatMap(file -> client.files.read(file).values().stream()).toList();
    Map<Long, String> moves = new HashMap<>();
    List<DataFile> outputs = new ArrayList<>();
    for (List<Long> part : Lists.partition(rows, world.random.nextInt(3, 12))) {
      outputs.add(write(part));
      part.forEach(row -> moves.put(row, outputs.getLast().location()));
    }
    transaction.compact(table, inputs, outputs);
    client.sealed = true;
    client.didAtCommit(
        state -> state.change(oid, old -> old.withFiles(files -> moves.forEach(files::replace))));
  }

  private List<StoredFile> some(List<StoredFile> files) {
    return files.stream().filter(_ -> world.random.nextInt(3) > 0).toList();
  }

  private DataFile write(List<Long> rows) {
    String prefix = transaction.writePrefix(table);
    if (world.random.nextInt(4) == 0) {
      return RowFiles.inline(prefix, rows);
    }
    client.needed.add(prefix + "0");
    return client.files.write(prefix + "0", rows, world.random.nextInt(12) == 0);
  }
}
