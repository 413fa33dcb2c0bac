package dev.gannet.executor.checkpoint;

import dev.gannet.core.control.CoordinatorCalls;
import dev.gannet.core.control.OperatorProfile;
import dev.gannet.core.control.Task;
import dev.gannet.core.control.TaskOutput;
import dev.gannet.core.type.Bytes;
import dev.gannet.executor.pipeline.Sink;
import dev.gannet.executor.pipeline.TaskContext;
import dev.gannet.objectstore.ObjectStore;
import dev.gannet.objectstore.Upload;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * Writes one task's frames for one stage to one object, in a block for each receiver at a time. All
 * of the stage's drivers share it.
 */
public final class CheckpointWriter {
  private static final int INLINE_BYTES = 64 << 10;
  private static final int MAX_BLOCK_BYTES = 1 << 20;
  private static final int MIN_BLOCK_BYTES = 64 << 10;
  private static final int BUFFER_BYTES = 8 << 20;

  private static final class Partition {
    final List<byte[]> frames = new ArrayList<>();
    final List<TaskOutput.Block> blocks = new ArrayList<>();
    int bytes;

    byte[] takeBlock() {
      ByteBuffer block = ByteBuffer.allocate(bytes);
      frames.forEach(frame -> block.putInt(frame.length).put(frame));
      frames.clear();
      bytes = 0;
      return block.array();
    }
  }

  private record Append(CompletableFuture<?> done, long end) {}

  private final TaskContext context;
  private final ObjectStore store;
  private final CoordinatorCalls coordinator;
  private final int stage;
  private final String key;
  private final List<Partition> partitions;
  private final int blockBytes;
  private final ArrayDeque<Append> appends = new ArrayDeque<>();
  private @Nullable Upload upload;
  private long offset;
  private boolean ended;

  public CheckpointWriter(
      TaskContext context,
      ObjectStore store,
      CoordinatorCalls coordinator,
      int stage,
      int sender,
      int partitionCount) {
    this.context = context;
    this.store = store;
    this.coordinator = coordinator;
    this.stage = stage;
    Task task = context.task();
    key =
        task.checkpoints().prefix() + "a" + task.attempt().number() + "-s" + stage + "-e" + sender;
    partitions = Stream.generate(Partition::new).limit(partitionCount).toList();
    blockBytes = Math.clamp(BUFFER_BYTES / partitionCount, MIN_BLOCK_BYTES, MAX_BLOCK_BYTES);
  }

  public synchronized void add(int partition, byte[] frame) {
    Partition to = partitions.get(partition);
    to.frames.add(frame);
    to.bytes += Integer.BYTES + frame.length;
    if (to.bytes >= blockBytes) {
      write(to);
    }
  }

  private void write(Partition from) {
    byte[] block = from.takeBlock();
    if (ended || block.length == 0) {
      return;
    } else if (upload == null) {
      upload = store.create(key);
    }
    from.blocks.add(new TaskOutput.Stored(key, offset, block.length, checksum(block)));
    offset += block.length;
    // A failure comes again from finishing the upload.
    appends.add(new Append(upload.append(block).exceptionally(_ -> null), offset));
  }

  static int checksum(byte[] block) {
    CRC32C checksum = new CRC32C();
    checksum.update(block);
    return (int) checksum.getValue();
  }

  /** Completes when the store is not far behind. */
  public synchronized CompletableFuture<?> writable() {
    while (!appends.isEmpty() && appends.getFirst().done().isDone()) {
      appends.removeFirst();
    }
    return appends.isEmpty() || offset - appends.getFirst().end() < BUFFER_BYTES
        ? Sink.READY
        : appends.getFirst().done();
  }

  /** Whether the output is small enough to need no object. */
  public synchronized boolean isInline() {
    return upload == null
        && partitions.stream().mapToLong(part -> part.bytes).sum() <= INLINE_BYTES;
  }

  /** Makes the output durable, and completes once the coordinator has heard of it. */
  public synchronized CompletableFuture<?> finish() {
    boolean inline = isInline();
    for (Partition partition : partitions) {
      if (!inline) {
        write(partition);
      } else if (partition.bytes > 0) {
        partition.blocks.add(new TaskOutput.Inline(Bytes.wrap(partition.takeBlock())));
      }
    }
    ended = true;
    TaskOutput output =
        new TaskOutput(partitions.stream().map(part -> new TaskOutput.Part(part.blocks)).toList());
    Map<Integer, OperatorProfile> profiles = context.profiles();
    CompletableFuture<?> durable = upload == null ? Sink.READY : upload.finish();
    return durable
        .thenCompose(
            _ ->
                coordinator.saved(
                    context.task().attempt(), stage, context.node(), output, profiles))
        // Without an answer the coordinator may count on the object, so it stays.
        .thenCompose(
            wanted ->
                wanted || inline ? CompletableFuture.completedFuture(null) : store.delete(key));
  }

  /** Drops an output that will not be whole. */
  public synchronized void abort() {
    if (!ended && upload != null) {
      upload.abort();
    }
    ended = true;
  }
}
