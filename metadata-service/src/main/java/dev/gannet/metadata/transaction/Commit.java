package dev.gannet.metadata.transaction;

import com.apple.foundationdb.tuple.Tuple;
import dev.gannet.metadata.Catalog;
import dev.gannet.metadata.CatalogObject;
import dev.gannet.metadata.StoredFile;
import dev.gannet.metadata.Table;
import dev.gannet.metadata.kv.Backoff;
import dev.gannet.metadata.kv.RetryableFailure;
import dev.gannet.metadata.layout.CatalogCodec;
import dev.gannet.metadata.layout.ChangeCodec;
import dev.gannet.metadata.layout.KeySpace;
import dev.gannet.metadata.layout.Timeline;
import dev.gannet.metadata.snapshot.CatalogSnapshot;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Publishes one transaction's edits, validating them again whenever the catalog has moved on. */
final class Commit {
  private static final int MAX_INLINE_BYTES = 64_000;

  /** Shared among a commit's payloads, which keeps even a huge one far below the store's limit. */
  private static final int INLINE_BUDGET_BYTES = 2_000_000;

  private final TransactionServices services;
  private final List<Edit> edits;
  private final int maxInlineBytes;

  /** Kept across tries, so that each manifest is written once. */
  private final Map<CatalogObject, Tuple> definitions = new HashMap<>();

  private final Map<Long, Tuple> changes = new HashMap<>();

  Commit(TransactionServices services, List<Edit> edits) {
    this.services = services;
    this.edits = edits;
    long payloads =
        edits.stream()
            .map(edit -> edit instanceof Edit.Append append ? (Object) append.storage() : edit)
            .distinct()
            .count();
    maxInlineBytes = (int) Math.min(MAX_INLINE_BYTES, INLINE_BUDGET_BYTES / payloads);
  }

  /** Commits, starting from a catalog that the edits have been applied to. */
  void run(CatalogOverlay validated) {
    Backoff backoff = new Backoff();
    CatalogOverlay catalog = validated;
    while (!tryPublish(catalog)) {
      if (catalog != validated) {
        backoff.pause(
            new RetryableFailure(RetryableFailure.Reason.CONFLICT, "the catalog keeps changing"));
      }
      catalog = replay(edits, services.snapshots().take().catalog());
    }
  }

  static CatalogOverlay replay(List<Edit> edits, CatalogSnapshot base) {
    CatalogOverlay catalog = new CatalogOverlay(base);
    edits.forEach(edit -> CatalogRules.apply(edit, catalog));
    return catalog;
  }

  private boolean tryPublish(CatalogOverlay catalog) {
    Map<Timeline, Tuple> values =
        catalog.difference(
            object -> definitions.computeIfAbsent(object, _ -> save(CatalogCodec.encode(object))));
    // DDL rests on names being free and on nothing depending on what it drops: on everything.
    Set<Timeline> guards = new HashSet<>();
    if (catalog.hasChanges()) {
      guards.add(KeySpace.CATALOG_CHANGE.timeline());
    }
    Map<Long, List<StoredFile>> added = new LinkedHashMap<>();
    for (Edit edit : edits) {
      // A table that is gone here was dropped by a later edit.
      if (edit instanceof Edit.Append(Table table, long storage, List<StoredFile> files)
          && catalog.object(table.oid()).isPresent()) {
        added.computeIfAbsent(storage, _ -> new ArrayList<>()).addAll(files);
        if (!catalog.hasChanges()) {
          guardWithAncestors(table.oid(), catalog, guards);
        }
      }
    }
    added.forEach(
        (storage, files) ->
            values.put(
                KeySpace.LOG.timeline(storage),
                changes.computeIfAbsent(storage, _ -> save(ChangeCodec.encode(files)))));
    if (!values.isEmpty() && !services.publisher().publish(values, guards, catalog.baseVersion())) {
      return false;
    }
    added.keySet().forEach(services.checkpointer()::changed);
    return true;
  }

  private static void guardWithAncestors(int table, Catalog catalog, Set<Timeline> guards) {
    for (int oid = table;
        oid != CatalogObject.CLUSTER;
        oid = catalog.object(oid).orElseThrow().parent()) {
      guards.add(KeySpace.OBJECT.timeline(oid));
    }
  }

  private Tuple save(Tuple content) {
    return services.payloads().save(content, maxInlineBytes);
  }
}
