package dev.gannet.coordinator.statement;

import dev.gannet.coordinator.binder.ParameterTypes;
import dev.gannet.coordinator.binder.TableQueries;
import dev.gannet.coordinator.bound.BoundQuery;
import dev.gannet.coordinator.dispatch.QueryRequest;
import dev.gannet.coordinator.optimizer.Destination;
import dev.gannet.coordinator.optimizer.TableStatistics;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.expression.Expr;
import dev.gannet.core.storage.ColumnBounds;
import dev.gannet.core.storage.DataFile;
import dev.gannet.core.storage.StoredColumn;
import dev.gannet.core.type.Values;
import dev.gannet.core.vector.Batch;
import dev.gannet.functions.codec.TextCodec;
import dev.gannet.metadata.Index;
import dev.gannet.metadata.Isolation;
import dev.gannet.metadata.StoredFile;
import dev.gannet.metadata.Table;
import dev.gannet.metadata.Transaction;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Enforces a table's unique indexes. No index is stored: new files are joined with those of the
 * others whose bounds leave room for an equal key.
 */
final class UniqueKeys {
  /** Stand for the two sets of files where a table's OID would. */
  private static final int OWN = -1;

  private static final int OTHERS = -2;

  /** The values of one key column in the new files lie within these bounds. */
  private record KeyRange(StoredColumn column, Object min, Object max) {
    boolean overlaps(StoredFile file) {
      ColumnBounds other = file.data().bounds(column);
      return other.nulls() < other.rows()
          && (other.min() == null || Values.compare(other.min(), max) <= 0)
          && (other.max() == null || Values.compare(other.max(), min) >= 0);
    }
  }

  private final Engine engine;
  private final Table table;

  UniqueKeys(Engine engine, Table table) {
    this.engine = engine;
    this.table = table;
  }

  /**
   * Adds files to the table, and fails if they break one of some indexes.
   *
   * @param probed whether the statement has itself looked for other keys at its snapshot
   */
  void append(List<DataFile> files, List<Index> indexes, boolean probed) {
    if (files.isEmpty()) {
      return;
    }
    Transaction transaction = engine.transaction();
    transaction.append(table, files);
    if (!indexes.isEmpty()) {
      Set<String> added = files.stream().map(DataFile::location).collect(Collectors.toSet());
      List<StoredFile> own = new ArrayList<>();
      List<StoredFile> others = new ArrayList<>();
      transaction
          .contents(table)
          .files()
          .forEach(file -> (added.contains(file.data().location()) ? own : others).add(file));
      if (own.size() != files.size()) {
        throw SqlError.internal(
            "the new files of relation %d cannot be told from the others", table.oid());
      }
      for (Index index : indexes) {
        refuse(index, collision(index, own, others).or(() -> duplicate(index, own)));
      }
    }
    if (probed || !indexes.isEmpty()) {
      boolean retryHelps = probed && engine.isolation() != Isolation.READ_COMMITTED;
      transaction.probeAtCommit(
          table,
          (latest, own, others) -> new UniqueKeys(engine, latest).probe(own, others, retryHelps));
    }
  }

  /** A retry helps an ON CONFLICT whose snapshot was too old to show the key. */
  private void probe(List<StoredFile> own, List<StoredFile> others, boolean retryHelps) {
    for (Index index : table.uniqueIndexes()) {
      Optional<String> key = collision(index, own, others);
      if (retryHelps && key.isPresent()) {
        throw SqlError.of(
                SqlState.SERIALIZATION_FAILURE,
                "could not serialize access due to concurrent update")
            .detail("Another transaction has added the key %s.", key.get());
      }
      refuse(index, key);
    }
  }

  private void refuse(Index index, Optional<String> key) {
    if (key.isPresent()) {
      throw SqlError.of(
              SqlState.UNIQUE_VIOLATION,
              "duplicate key value violates unique constraint \"%s\"",
              index.name())
          .detail("Key %s already exists.", key.get())
          .breaking(table.name(), null, index.name());
    }
  }

  /** A key that two rows of some files share, as errors show it. */
  Optional<String> duplicate(Index index, List<StoredFile> files) {
    if (liveRows(files) < 2) {
      return Optional.empty();
    }
    int oid = areInline(files) ? OWN : table.oid();
    return find(
        index,
        "duplicates " + oid,
        queries -> queries.duplicates(index, oid),
        List.of(),
        _ -> files);
  }

  private Optional<String> collision(Index index, List<StoredFile> own, List<StoredFile> all) {
    List<KeyRange> ranges =
        index.keyColumns().stream()
            .flatMap(id -> table.column(id).stream())
            .flatMap(column -> range(index, column, own).stream())
            .toList();
    List<StoredFile> others = new ArrayList<>(all);
    ranges.forEach(range -> others.removeIf(file -> !range.overlaps(file)));
    others.removeIf(file -> file.liveRows() == 0);
    if (others.isEmpty()) {
      return Optional.empty();
    }
    int othersOid = areInline(own) && areInline(others) ? OTHERS : table.oid();
    Optional<KeyRange> range = ranges.stream().findFirst();
    StoredColumn bounded = range.map(KeyRange::column).orElse(null);
    List<Expr.Literal> bounds =
        range.stream()
            .flatMap(
                r ->
                    Stream.of(r.min(), r.max())
                        .map(bound -> new Expr.Literal(bound, r.column().type())))
            .toList();
    return find(
        index,
        "collisions " + othersOid + " " + (bounded == null ? 0 : bounded.id()),
        queries -> queries.collisions(index, OWN, othersOid, bounded),
        bounds,
        oid -> oid == OWN ? own : others);
  }

  private static Optional<KeyRange> range(
      Index index, StoredColumn column, List<StoredFile> files) {
    Object min = null;
    Object max = null;
    for (StoredFile file : files) {
      ColumnBounds bounds = file.data().bounds(column);
      if (bounds.min() == null
          || bounds.max() == null
          || (index.nullsNotDistinct() && bounds.nulls() > 0)) {
        return Optional.empty();
      }
      min = min == null || Values.compare(bounds.min(), min) < 0 ? bounds.min() : min;
      max = max == null || Values.compare(bounds.max(), max) > 0 ? bounds.max() : max;
    }
    return min == null || max == null || column.type().needsKey()
        ? Optional.empty()
        : Optional.of(new KeyRange(column, min, max));
  }

  /** Such files are read on the coordinator, which a scan of no real table is. */
  private static boolean areInline(List<StoredFile> files) {
    return files.stream().allMatch(file -> file.data().content() != null);
  }

  private static long liveRows(List<StoredFile> files) {
    return files.stream().mapToLong(StoredFile::liveRows).sum();
  }

  private Optional<String> find(
      Index index,
      String variant,
      Function<TableQueries, BoundQuery> binding,
      List<Expr.Literal> parameters,
      IntFunction<List<StoredFile>> files) {
    Supplier<BoundQuery> query = () -> binding.apply(new TableQueries(engine.binder(), table));
    // No statement's text begins with a NUL, and an index that is still to be created has no plan
    // to share.
    QueryPlan plan =
        table.indexes().contains(index)
            ? engine.cached(
                "\0" + variant + " " + index.oid() + " " + table.schemaVersion(),
                ParameterTypes.NONE,
                query)
            : new QueryPlan(query.get());
    QueryRequest request =
        engine.request(
            plan.plan(oid -> statistics(files.apply(oid))),
            parameters,
            plan.query().sessionValues(),
            Destination.CLIENT,
            scan -> files.apply(scan.tableOid()));
    try (Execution execution = engine.start(request)) {
      return Optional.ofNullable(execution.next())
          .map(row -> describe(index, plan.query().columns(), row));
    }
  }

  /** Keys are expected to be distinct. */
  private TableStatistics statistics(List<StoredFile> files) {
    long rows = liveRows(files);
    TableStatistics.Column unique =
        new TableStatistics.Column(0, null, null, (double) rows, Long.BYTES);
    return new TableStatistics(
        rows, table.columns().stream().collect(Collectors.toMap(StoredColumn::id, _ -> unique)));
  }

  private String describe(Index index, List<BoundQuery.Column> columns, Batch row) {
    StringJoiner names = new StringJoiner(", ", "(", ")");
    StringJoiner values = new StringJoiner(", ", "(", ")");
    for (int i = 0; i < columns.size(); i++) {
      Index.Key key = index.keys().get(i);
      names.add(
          key.expression() == null
              ? table.column(key.column()).orElseThrow().name()
              : key.expression().text());
      Object value = row.column(i).get(0);
      values.add(
          value == null
              ? "null"
              : TextCodec.of(columns.get(i).type(), engine.namespace().zone()).format(value));
    }
    return names + "=" + values;
  }
}
