package dev.gannet.metadata.transaction;

import static java.util.Objects.requireNonNull;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.storage.DataFile;
import dev.gannet.core.storage.StoredColumn;
import dev.gannet.metadata.CatalogObject;
import dev.gannet.metadata.NameSpace;
import dev.gannet.metadata.StoredFile;
import dev.gannet.metadata.Table;
import dev.gannet.metadata.TableContents;
import dev.gannet.metadata.Transaction;
import dev.gannet.metadata.Version;
import dev.gannet.metadata.epoch.Epoch;
import dev.gannet.metadata.snapshot.CatalogSnapshot;
import dev.gannet.metadata.snapshot.Snapshot;
import dev.gannet.objectstore.ObjectStore;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A snapshot and a list of edits. All that it shows is derived from those two. */
public final class OverlayTransaction implements Transaction {
  private static final int DELETE_PAGE = 1_000;

  private final TransactionServices services;
  private final Epoch.Pin pin;
  private final List<Edit> edits = new ArrayList<>();
  private final Set<String> writeAreas = new HashSet<>();
  private int writes;
  private @Nullable Snapshot snapshot;
  private @Nullable CatalogOverlay overlay;
  private boolean over;

  public OverlayTransaction(TransactionServices services) {
    this.services = services;
    pin = services.epoch().pin();
  }

  @Override
  public void refreshSnapshot() {
    snapshot = null;
  }

  private Snapshot snapshot() {
    checkOpen();
    if (snapshot == null) {
      snapshot = services.snapshots().take();
    }
    return snapshot;
  }

  private void checkOpen() {
    if (over) {
      throw SqlError.internal("the transaction is over");
    }
  }

  private CatalogOverlay catalog() {
    CatalogSnapshot base = snapshot().catalog();
    if (overlay == null || !overlay.baseVersion().equals(base.version())) {
      overlay = Commit.replay(edits, base);
    }
    return overlay;
  }

  private Optional<SqlError> edit(Edit edit) {
    Optional<SqlError> notice = CatalogRules.apply(edit, catalog());
    edits.add(edit);
    return notice;
  }

  @Override
  public Version catalogVersion() {
    return snapshot().catalog().version();
  }

  @Override
  public boolean hasCatalogChanges() {
    return overlay != null && overlay.hasChanges();
  }

  @Override
  public Optional<CatalogObject> object(int oid) {
    return catalog().object(oid);
  }

  @Override
  public Optional<CatalogObject> child(int parent, NameSpace space, String key) {
    return catalog().child(parent, space, key);
  }

  @Override
  public List<CatalogObject> children(int parent) {
    return catalog().children(parent);
  }

  @Override
  public List<CatalogObject> dependents(int oid) {
    return catalog().dependents(oid);
  }

  @Override
  public TableContents contents(Table table) {
    List<TableContents> committed = table.storages().stream().map(snapshot()::storage).toList();
    List<StoredFile> own = new ArrayList<>();
    for (Edit edit : edits) {
      if (edit instanceof Edit.Append append && table.storages().contains(append.storage())) {
        own.addAll(append.files());
      }
    }
    if (own.isEmpty() && committed.size() == 1) {
      return committed.getFirst();
    }
    return new TableContents(
        committed.stream().map(TableContents::version).max(Version::compareTo).orElseThrow(),
        !own.isEmpty(),
        Stream.concat(committed.stream().flatMap(part -> part.files().stream()), own.stream())
            .toList());
  }

  @Override
  public int newOid() {
    return Math.toIntExact(services.oids().next());
  }

  @Override
  public long newStorage() {
    return services.storageIds().next();
  }

  @Override
  public <T extends CatalogObject> T create(T object) {
    edit(new Edit.Create(object));
    return object;
  }

  @Override
  public <T extends CatalogObject> T replace(T old, T replacement) {
    edit(new Edit.Replace(old, replacement));
    return replacement;
  }

  @Override
  public Optional<SqlError> dropColumn(
      Table table, StoredColumn column, boolean cascade, List<String> searchPath) {
    return edit(new Edit.Drop(List.of(table), column.id(), false, cascade, searchPath));
  }

  @Override
  public Optional<SqlError> drop(
      List<? extends CatalogObject> objects,
      boolean ifExists,
      boolean cascade,
      List<String> searchPath) {
    return edit(new Edit.Drop(List.copyOf(objects), 0, ifExists, cascade, searchPath));
  }

  @Override
  public String writePrefix(Table table) {
    checkOpen();
    String area =
        "data/"
            + table.storages().getFirst()
            + "/"
            + services.epoch().id()
            + "-"
            + pin.number()
            + "-";
    writeAreas.add(area);
    writes++;
    return area + writes + "-";
  }

  @Override
  public void append(Table table, List<DataFile> files) {
    if (!files.isEmpty()) {
      List<StoredFile> numbered =
          files.stream().map(file -> new StoredFile(services.fileIds().next(), file)).toList();
      edit(new Edit.Append(table, table.storages().getFirst(), numbered));
    }
  }

  @Override
  public void commit() {
    checkOpen();
    over = true;
    try (pin) {
      publish();
    }
  }

  private void publish() {
    if (edits.isEmpty()) {
      return;
    }
    CatalogOverlay validated = requireNonNull(overlay);
    if (validated.hasChanges()) {
      services.catalogCommits().lock();
    }
    try {
      new Commit(services, edits).run(validated);
    } catch (SqlError e) {
      if (e.state() != SqlState.TRANSACTION_RESOLUTION_UNKNOWN) {
        writeAreas.forEach(this::deleteFiles);
      }
      throw e;
    } finally {
      if (validated.hasChanges()) {
        services.catalogCommits().unlock();
      }
    }
  }

  @Override
  public void close() {
    if (!over) {
      over = true;
      pin.close();
      writeAreas.forEach(this::deleteFiles);
    }
  }

  /** Gives back the space of files that will never be committed, which ends a full disk. */
  private void deleteFiles(String area) {
    ObjectStore objects = services.objects();
    try {
      List<ObjectStore.Entry> page;
      do {
        page = objects.list(area, "", DELETE_PAGE).join();
        page.stream()
            .map(file -> objects.delete(file.key()))
            .toList()
            .forEach(CompletableFuture::join);
      } while (page.size() == DELETE_PAGE);
    } catch (CompletionException ignored) {
      // Nothing refers to a file that stays behind.
    }
  }
}
