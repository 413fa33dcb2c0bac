package dev.gannet.metadata.history;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.storage.StoredColumn;
import dev.gannet.metadata.CatalogObject;
import dev.gannet.metadata.Copies;
import dev.gannet.metadata.Database;
import dev.gannet.metadata.History;
import dev.gannet.metadata.Index;
import dev.gannet.metadata.Sequence;
import dev.gannet.metadata.StoredFile;
import dev.gannet.metadata.Table;
import dev.gannet.metadata.Transaction;
import dev.gannet.metadata.Version;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** UNDROP and RESTORE. Each is a new commit, so the past stays as it was. */
public final class Revivals {
  private final Transaction transaction;
  private final Consumer<SqlError> notices;

  public Revivals(Transaction transaction, Consumer<SqlError> notices) {
    this.transaction = transaction;
    this.notices = notices;
  }

  /** Brings back a table, schema or database with its OID and all that it held. */
  public CatalogObject undrop(History.Dropped dropped, String name) {
    CatalogObject root = dropped.object();
    // Dropping a database leaves the records under it as they are.
    List<CatalogObject> family =
        new ArrayList<>(
            root instanceof Database ? List.of(root) : Family.of(root, dropped.before()));
    // A member that the dropping transaction first moved elsewhere is still there.
    family.removeIf(
        member -> member.oid() != root.oid() && transaction.object(member.oid()).isPresent());
    if (root instanceof Table) {
      family = Placement.of(family, transaction, root.parent(), name);
    } else {
      family.set(0, Copies.renamed(root, name));
    }
    List<CatalogObject> revived = LooseEnds.cut(family, transaction, notices);
    transaction.createTogether(revived, dropped.version());
    return revived.getFirst();
  }

  /**
   * Gives a table the rows, columns, constraints and indexes that it had. It keeps its name, owner
   * and options, and its sequences do not go back. It fails if a view needs a newer column.
   */
  public Table restore(Table table, History.Past past, List<String> searchPath) {
    past.requireRetained(table);
    Table then =
        past.object(table.oid(), Table.class)
            .orElseThrow(
                () ->
                    SqlError.of(
                        SqlState.UNDEFINED_TABLE,
                        "relation \"%s\" did not exist at that time",
                        table.name()));
    List<StoredFile> files = past.files(then);
    Table reduced = dropWhatIsNewer(table, then, searchPath);
    List<CatalogObject> family = new ArrayList<>(Family.of(then, past));
    family.removeIf(member -> member.oid() != table.oid() && !isLost(member, reduced));
    family.set(
        0,
        new Table(
            table.oid(),
            then.schema(),
            table.name(),
            table.owner(),
            then.columns(),
            then.columnDefaults(),
            table.lastColumnId(),
            reduced.schemaVersion() + 1,
            then.storages().stream().map(_ -> transaction.newStorage()).toList(),
            then.constraints(),
            then.indexes(),
            table.options(),
            table.persistence(),
            null,
            false));
    List<CatalogObject> placed = Placement.of(family, transaction, table.schema(), table.name());
    List<CatalogObject> restored = LooseEnds.cut(placed, transaction, notices);
    // A column's sequence needs the column, and the column's default needs the sequence.
    CatalogObject interim = LooseEnds.cut(restored.subList(0, 1), transaction, _ -> {}).getFirst();
    transaction.replace(reduced, interim);
    transaction.createTogether(restored.subList(1, restored.size()), Version.END);
    Table result = (Table) transaction.replace(interim, restored.getFirst());
    transaction.share(result, files);
    return result;
  }

  /**
   * Whether it went with a column, or a default needs it; a comment that was removed on its own
   * stays removed.
   */
  private boolean isLost(CatalogObject member, Table present) {
    return transaction.object(member.oid()).isEmpty()
        && (member instanceof Sequence
            || member.dependencies().stream().anyMatch(need -> !need.on().isIn(present)));
  }

  private Table dropWhatIsNewer(Table table, Table then, List<String> searchPath) {
    Set<Integer> oldParts =
        then.parts().stream().map(CatalogObject::oid).collect(Collectors.toSet());
    List<CatalogObject.Part> newParts =
        table.parts().stream()
            .filter(
                part ->
                    !oldParts.contains(part.oid())
                        && !(part instanceof Index index && index.constraint() != 0))
            .toList();
    transaction.drop(newParts, true, false, searchPath);
    // A generated column must go before the older ones that it reads.
    for (StoredColumn column : table.columns().reversed()) {
      if (then.column(column.id()).isEmpty() && current(table).column(column.id()).isPresent()) {
        transaction.dropColumn(current(table), column, false, searchPath);
      }
    }
    return current(table);
  }

  private Table current(Table table) {
    return transaction.object(table.oid(), Table.class).orElseThrow();
  }
}
