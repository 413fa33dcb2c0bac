package dev.gannet.metadata.layout;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.objectstore.ObjectStore;
import dev.gannet.objectstore.Upload;
import java.util.Collection;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;

/** Blocking calls to the object store. */
public final class Blobs {
  private static final int PAGE_OBJECTS = 1_000;

  private Blobs() {}

  public static void write(ObjectStore objects, String key, byte[] bytes) {
    await(upload(objects, key, bytes));
  }

  /** Like {@link #write}, for a key under which every writer has the same bytes, or any will do. */
  public static void writeIfAbsent(ObjectStore objects, String key, byte[] bytes) {
    awaitUnlessTaken(upload(objects, key, bytes));
  }

  private static CompletableFuture<Void> upload(ObjectStore objects, String key, byte[] bytes) {
    Upload upload = objects.create(key);
    return upload.append(bytes).thenCompose(_ -> upload.finish());
  }

  /** Waits for an upload, for which it is no error that its key is taken. */
  public static void awaitUnlessTaken(CompletableFuture<Void> upload) {
    try {
      await(upload);
    } catch (SqlError e) {
      if (e.state() != SqlState.DUPLICATE_FILE) {
        throw e;
      }
    }
  }

  /** Lists a prefix in key order. The action may delete what it is given. */
  public static void forEachPage(
      ObjectStore objects, String prefix, Consumer<List<ObjectStore.Entry>> action) {
    List<ObjectStore.Entry> page = List.of();
    do {
      page = await(objects.list(prefix, page.isEmpty() ? "" : page.getLast().key(), PAGE_OBJECTS));
      action.accept(page);
    } while (page.size() == PAGE_OBJECTS);
  }

  /** The size of each object under a prefix, by key. */
  public static SortedMap<String, Long> sizes(ObjectStore objects, String prefix) {
    SortedMap<String, Long> sizes = new TreeMap<>();
    forEachPage(
        objects, prefix, page -> page.forEach(entry -> sizes.put(entry.key(), entry.bytes())));
    return sizes;
  }

  public static boolean isEmpty(ObjectStore objects) {
    return await(objects.list("", "", 1)).isEmpty();
  }

  public static void delete(ObjectStore objects, Collection<String> keys) {
    keys.stream().map(objects::delete).toList().forEach(Blobs::await);
  }

  public static <T> T await(CompletableFuture<T> future) {
    try {
      return future.join();
    } catch (CompletionException e) {
      throw SqlError.from(e);
    }
  }
}
