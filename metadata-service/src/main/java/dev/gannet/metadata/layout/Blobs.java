package dev.gannet.metadata.layout;

import dev.gannet.core.error.SqlError;
import dev.gannet.objectstore.ObjectStore;
import dev.gannet.objectstore.Upload;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

/** Blocking calls to the object store. */
final class Blobs {
  private Blobs() {}

  static void write(ObjectStore objects, String key, byte[] bytes) {
    Upload upload = objects.create(key);
    await(upload.append(bytes).thenCompose(appended -> upload.finish()));
  }

  static <T> T await(CompletableFuture<T> future) {
    try {
      return future.join();
    } catch (CompletionException e) {
      throw SqlError.from(e);
    }
  }
}
