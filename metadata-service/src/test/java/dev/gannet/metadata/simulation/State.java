package dev.gannet.metadata.simulation;

import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * The model of a whole cluster at one moment. It knows nothing of logs, storages or deletes.
 *
 * @param databases names by OID
 * @param tables by OID
 */
record State(SortedMap<Integer, String> databases, SortedMap<Integer, State.Rows> tables) {
  static final State EMPTY = new State(new TreeMap<>(), new TreeMap<>());

  /**
   * A table.
   *
   * @param columns their ids
   * @param files for each row, which is a number, the file that holds it
   */
  record Rows(int database, String name, List<Integer> columns, SortedMap<Long, String> files) {
    Rows withFiles(Consumer<Map<Long, String>> change) {
      SortedMap<Long, String> changed = new TreeMap<>(files);
      change.accept(changed);
      return new Rows(database, name, columns, changed);
    }

    Rows at(int newDatabase, String newName) {
      return new Rows(newDatabase, newName, columns, files);
    }
  }

  /** A change that does not fit a state, and so must not commit on top of it. */
  static final class Clash extends RuntimeException {
    private static final long serialVersionUID = 1;

    Clash(String message) {
      super(message);
    }
  }

  static void require(boolean condition, String otherwise) {
    if (!condition) {
      throw new Clash(otherwise);
    }
  }

  State create(int oid, Rows table) {
    require(databases.containsKey(table.database()), "a table is created in a dropped database");
    require(
        !tables.containsKey(oid)
            && in(table.database()).values().stream()
                .noneMatch(other -> other.name().equals(table.name())),
        "a table is created twice");
    return withTables(all -> all.put(oid, table));
  }

  State change(int oid, UnaryOperator<Rows> change) {
    require(tables.containsKey(oid), "a dropped table is changed");
    return withTables(all -> all.compute(oid, (_, table) -> change.apply(table)));
  }

  State drop(int oid) {
    return change(oid, _ -> null);
  }

  State createDatabase(int oid, String name, Map<Integer, Rows> contents) {
    require(
        !databases.containsKey(oid) && !databases.containsValue(name),
        "a database is created twice");
    SortedMap<Integer, String> more = new TreeMap<>(databases);
    more.put(oid, name);
    return new State(more, tables).withTables(all -> all.putAll(contents));
  }

  State dropDatabase(int oid) {
    SortedMap<Integer, String> fewer = new TreeMap<>(databases);
    require(fewer.remove(oid) != null, "a database is dropped twice");
    return new State(fewer, tables).withTables(all -> all.keySet().removeAll(in(oid).keySet()));
  }

  SortedMap<Integer, Rows> in(int database) {
    SortedMap<Integer, Rows> some = new TreeMap<>(tables);
    some.values().removeIf(table -> table.database() != database);
    return some;
  }

  Stream<String> files() {
    return tables.values().stream().flatMap(table -> table.files().values().stream());
  }

  State withTables(Consumer<SortedMap<Integer, Rows>> change) {
    SortedMap<Integer, Rows> changed = new TreeMap<>(tables);
    change.accept(changed);
    return new State(databases, changed);
  }
}
