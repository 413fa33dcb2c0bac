package dev.gannet.metadata.transaction;

import com.apple.foundationdb.tuple.Tuple;
import dev.gannet.metadata.CatalogObject;
import dev.gannet.metadata.layout.Action;
import dev.gannet.metadata.layout.CatalogCodec;
import dev.gannet.metadata.layout.ChangeCodec;
import dev.gannet.metadata.layout.Payloads;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The payloads of one commit, kept across its tries so that each manifest is written once. */
final class SavedPayloads {
  private static final int MAX_INLINE_BYTES = 64_000;

  /** Shared among a commit's payloads, which keeps even a huge one far below the store's limit. */
  private static final int INLINE_BUDGET_BYTES = 2_000_000;

  private record Change(List<Action> actions, Tuple payload) {}

  private final Payloads payloads;
  private final int maxInlineBytes;
  private final Map<CatalogObject, Tuple> definitions = new HashMap<>();
  private final Map<Long, Change> changes = new HashMap<>();

  SavedPayloads(Payloads payloads, int count) {
    this.payloads = payloads;
    maxInlineBytes = Math.min(MAX_INLINE_BYTES, INLINE_BUDGET_BYTES / Math.max(1, count));
  }

  Tuple definition(CatalogObject object) {
    return definitions.computeIfAbsent(
        object, _ -> payloads.save(CatalogCodec.encode(object), maxInlineBytes));
  }

  /** A compaction between two tries changes the addresses in a change. */
  Tuple change(long storage, List<Action> actions) {
    Change saved = changes.get(storage);
    if (saved == null || !saved.actions().equals(actions)) {
      saved = new Change(actions, payloads.save(ChangeCodec.encode(actions), maxInlineBytes));
      changes.put(storage, saved);
    }
    return saved.payload();
  }
}
