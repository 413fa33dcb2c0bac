package dev.gannet.metadata.transaction;

import dev.gannet.core.storage.DataFile;
import dev.gannet.objectstore.ObjectStore;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;

/**
 * The prefixes under which one transaction may have put objects, so that a rollback can delete
 * them.
 */
final class WriteAreas {
  private static final int DELETE_PAGE = 1_000;

  /** A rollback must not hang on the store whose slowness may have caused it. */
  private static final int PATIENCE_SECONDS = 2;

  private final ObjectStore objects;
  private final String writer;

  /** The area of each write, by its number. */
  private final TreeMap<Integer, String> writes = new TreeMap<>();

  private final Set<String> areas = new HashSet<>();
  private int lastNumber;

  WriteAreas(ObjectStore objects, long epoch, long transaction) {
    this.objects = objects;
    writer = epoch + "-" + transaction + "-";
  }

  String newPrefix(long storage) {
    String area = "data/" + storage + "/" + writer;
    areas.add(area);
    writes.put(++lastNumber, area);
    return prefix(area, lastNumber);
  }

  private static String prefix(String area, int number) {
    return area + number + "-";
  }

  /** Notes what the last write made. If that is only inline files, undoing it needs no listing. */
  void wrote(List<DataFile> files) {
    String area = writes.get(lastNumber);
    if (area != null
        && files.stream()
            .allMatch(
                file ->
                    file.format() == DataFile.Format.INLINE
                        && file.location().startsWith(prefix(area, lastNumber)))) {
      writes.remove(lastNumber);
    }
  }

  int count() {
    return lastNumber;
  }

  /** Deletes the objects of all but so many of the oldest writes. */
  void deleteAfter(int count) {
    Map<Integer, String> newer = writes.tailMap(count, false);
    delete(
        newer.entrySet().stream().map(write -> prefix(write.getValue(), write.getKey())).toList());
    newer.clear();
  }

  /** Gives back the space of files that will never be committed, which ends a full disk. */
  void deleteAll() {
    delete(areas);
  }

  private void delete(Collection<String> prefixes) {
    try {
      for (String prefix : prefixes) {
        List<ObjectStore.Entry> page;
        do {
          page = await(objects.list(prefix, "", DELETE_PAGE));
          page.stream().map(file -> objects.delete(file.key())).toList().forEach(WriteAreas::await);
        } while (page.size() == DELETE_PAGE);
      }
    } catch (CompletionException ignored) {
      // Nothing refers to a file that stays behind, so the collector takes it.
    }
  }

  private static <T> T await(CompletableFuture<T> call) {
    return call.copy().orTimeout(PATIENCE_SECONDS, TimeUnit.SECONDS).join();
  }
}
