package dev.gannet.formats.parquet;

import dev.gannet.objectstore.Upload;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.zip.CRC32C;

/** Hands a file's bytes to the store, keeping count of what it has not taken yet. */
final class FileOutput {
  /** More bytes than this waiting for the store hold the writer back. */
  private static final long MAX_PENDING_BYTES = 16 << 20;

  private record Part(CompletableFuture<Void> taken, int bytes) {}

  private final Upload upload;
  private final CRC32C checksum = new CRC32C();
  private final ArrayDeque<Part> pending = new ArrayDeque<>();
  private long pendingBytes;
  private long position;

  FileOutput(Upload upload) {
    this.upload = upload;
  }

  /** Appends bytes that nobody will change, and gives their offset in the file. */
  long append(byte[] bytes) {
    checksum.update(bytes);
    pending.add(new Part(upload.append(bytes), bytes.length));
    pendingBytes += bytes.length;
    position += bytes.length;
    return position - bytes.length;
  }

  long position() {
    return position;
  }

  int checksum() {
    return (int) checksum.getValue();
  }

  long pendingBytes() {
    // A part that failed stays at the head, for every later call of writable to see.
    while (!pending.isEmpty() && pending.getFirst().taken.state() == Future.State.SUCCESS) {
      pendingBytes -= pending.removeFirst().bytes;
    }
    return pendingBytes;
  }

  CompletableFuture<Void> writable() {
    long excess = pendingBytes() - MAX_PENDING_BYTES;
    List<CompletableFuture<Void>> awaited = new ArrayList<>();
    for (Part part : pending) {
      if (excess <= 0 && !part.taken.isCompletedExceptionally()) {
        break;
      }
      awaited.add(part.taken);
      excess -= part.bytes;
    }
    return CompletableFuture.allOf(awaited.toArray(CompletableFuture<?>[]::new));
  }

  CompletableFuture<Void> finish() {
    return upload.finish();
  }

  void abort() {
    upload.abort();
  }
}
