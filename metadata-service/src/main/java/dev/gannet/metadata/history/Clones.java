package dev.gannet.metadata.history;

import static java.util.Objects.requireNonNull;

import dev.gannet.core.error.SqlError;
import dev.gannet.metadata.Catalog;
import dev.gannet.metadata.CatalogObject;
import dev.gannet.metadata.Copies;
import dev.gannet.metadata.History;
import dev.gannet.metadata.Schema;
import dev.gannet.metadata.Sequence;
import dev.gannet.metadata.StoredFile;
import dev.gannet.metadata.Table;
import dev.gannet.metadata.Transaction;
import dev.gannet.metadata.Version;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Makes tables and databases that start with the files of others. No data is copied, and from then
 * on the two are independent.
 */
public final class Clones {
  private final Transaction transaction;
  private final Catalog source;
  private final Function<Table, List<StoredFile>> files;
  private final Consumer<SqlError> notices;

  private Clones(
      Transaction transaction,
      Catalog source,
      Function<Table, List<StoredFile>> files,
      Consumer<SqlError> notices) {
    this.transaction = transaction;
    this.source = source;
    this.files = files;
    this.notices = notices;
  }

  /** Of what the transaction sees, its own changes included. */
  public static Clones ofPresent(Transaction transaction, Consumer<SqlError> notices) {
    return new Clones(transaction, transaction, transaction::filesToCopy, notices);
  }

  public static Clones ofPast(
      Transaction transaction, History.Past past, Consumer<SqlError> notices) {
    return new Clones(transaction, past, past::files, notices);
  }

  /**
   * Clones a table with its constraints, indexes, comments and sequences. It is temporary if its
   * schema is.
   */
  public Table table(Table original, Schema schema, String name, int owner) {
    Table.Persistence persistence =
        schema.isTemporary() ? Table.Persistence.TEMPORARY : Table.Persistence.PERMANENT;
    return (Table)
        copy(
            original,
            copies ->
                Placement.of(copies, transaction, schema.oid(), name).stream()
                    .map(
                        copy ->
                            copy instanceof Table table
                                ? table.edit().owner(owner).persistence(persistence).build()
                                : copy instanceof Sequence ? Copies.ownedBy(copy, owner) : copy)
                    .toList());
  }

  /** Clones a schema or a database with all that it holds, but for what is temporary. */
  public CatalogObject container(CatalogObject original, String name, int owner) {
    return copy(
        original,
        copies ->
            Stream.concat(
                    Stream.of(Copies.ownedBy(Copies.renamed(copies.getFirst(), name), owner)),
                    copies.stream().skip(1))
                .toList());
  }

  private CatalogObject copy(CatalogObject root, UnaryOperator<List<CatalogObject>> adapt) {
    List<CatalogObject> family = Family.of(root, source);
    Map<Integer, List<StoredFile>> contents = new HashMap<>();
    family.stream()
        .filter(Table.class::isInstance)
        .forEach(table -> contents.put(table.oid(), files.apply((Table) table)));
    Remapping remapping = new Remapping(family, transaction);
    List<CatalogObject> copies =
        LooseEnds.cut(
            adapt.apply(family.stream().map(remapping::copy).toList()), transaction, notices);
    transaction.createTogether(copies, Version.END);
    for (CatalogObject original : family) {
      CatalogObject copy = transaction.object(remapping.oid(original.oid())).orElse(null);
      if (copy instanceof Table table) {
        transaction.share(table, requireNonNull(contents.get(original.oid())));
      } else if (copy instanceof Sequence sequence) {
        transaction
            .sequences()
            .set(sequence, transaction.sequences().position((Sequence) original));
      }
    }
    return copies.getFirst();
  }
}
