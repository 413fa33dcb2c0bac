package dev.gannet.executor.checkpoint;

import dev.gannet.bus.Inbox;
import dev.gannet.core.control.TaskOutput;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.type.Bytes;
import dev.gannet.objectstore.ObjectStore;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Gives saved frames as a stream would, reading a few blocks ahead. */
public final class CheckpointInbox implements Inbox {
  private final ObjectStore store;
  private final int readAhead;
  private final ArrayDeque<TaskOutput.Block> unread;
  private final ArrayDeque<CompletableFuture<byte[]>> loading = new ArrayDeque<>();
  private ByteBuffer block = ByteBuffer.allocate(0);

  public CheckpointInbox(ObjectStore store, List<TaskOutput.Block> blocks, int readAhead) {
    this.store = store;
    this.readAhead = readAhead;
    unread = new ArrayDeque<>(blocks);
  }

  @Override
  public synchronized byte @Nullable [] poll() {
    if (!block.hasRemaining()) {
      loadAhead();
      if (loading.isEmpty() || !loading.getFirst().isDone()) {
        return null;
      }
      // A block that failed stays at the head, so that no other reader passes over it.
      block = ByteBuffer.wrap(loading.getFirst().join());
      var _ = loading.removeFirst();
      loadAhead();
    }
    byte[] frame = new byte[block.getInt()];
    block.get(frame);
    return frame;
  }

  private void loadAhead() {
    while (loading.size() < readAhead && !unread.isEmpty()) {
      loading.add(
          switch (unread.remove()) {
            case TaskOutput.Inline(Bytes bytes) -> CompletableFuture.completedFuture(bytes.array());
            case TaskOutput.Stored stored ->
                store
                    .read(stored.key(), stored.offset(), stored.length())
                    .thenApply(bytes -> checked(bytes, stored));
          });
    }
  }

  private static byte[] checked(byte[] bytes, TaskOutput.Stored stored) {
    if (CheckpointWriter.checksum(bytes) != stored.checksum()) {
      throw SqlError.of(SqlState.DATA_CORRUPTED, "checkpoint \"%s\" is damaged", stored.key());
    }
    return bytes;
  }

  @Override
  public synchronized boolean isDrained() {
    return !block.hasRemaining() && loading.isEmpty() && unread.isEmpty();
  }

  @Override
  public synchronized CompletableFuture<Void> readable() {
    loadAhead();
    return block.hasRemaining() || loading.isEmpty()
        ? CompletableFuture.completedFuture(null)
        : CompletableFuture.allOf(loading.getFirst());
  }

  @Override
  public synchronized void abandon() {
    unread.clear();
    loading.clear();
    block = ByteBuffer.allocate(0);
  }
}
