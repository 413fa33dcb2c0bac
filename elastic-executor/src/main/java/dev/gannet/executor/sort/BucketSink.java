package dev.gannet.executor.sort;

import dev.gannet.core.type.SqlType;
import dev.gannet.core.vector.Batch;
import dev.gannet.core.vector.BatchBuilder;
import dev.gannet.core.vector.Scratch;
import dev.gannet.executor.key.Partitioning;
import dev.gannet.executor.key.RowHasher;
import dev.gannet.executor.memory.QueryMemory;
import dev.gannet.executor.memory.Reservation;
import dev.gannet.executor.pipeline.Sink;
import dev.gannet.executor.rows.Columns;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** Keeps one thread's rows in buckets, by the hash of some keys. */
public final class BucketSink implements Sink {
  /** Unlike a motion's, so that the rows which one executor receives still spread. */
  private static final long SEED = 2;

  private final List<SqlType> types;
  private final List<Integer> keys;
  private final List<SqlType> keyTypes;
  private final BatchBuilder[] buckets;
  private final Reservation reservation;

  BucketSink(List<SqlType> types, List<Integer> keys, int bucketCount, QueryMemory memory) {
    this.types = types;
    this.keys = keys;
    keyTypes = Columns.pick(types, keys);
    buckets =
        Stream.generate(() -> new BatchBuilder(types))
            .limit(bucketCount)
            .toArray(BatchBuilder[]::new);
    reservation = memory.reservation();
  }

  @Override
  public CompletableFuture<?> accept(Batch batch, Scratch scratch) {
    if (buckets.length == 1) {
      buckets[0].add(batch, scratch);
    } else {
      int[] targets =
          RowHasher.partition(batch.select(keys), keyTypes, SEED, buckets.length, scratch);
      Partitioning rows = Partitioning.of(targets, batch.size(), buckets.length, scratch);
      for (int bucket = 0; bucket < buckets.length; bucket++) {
        int count = rows.size(bucket);
        if (count > 0) {
          Scratch.Mark mark = scratch.mark();
          buckets[bucket].add(
              batch.take(rows.select(bucket, 0, count, scratch), count, scratch), scratch);
          scratch.release(mark);
        }
      }
    }
    account();
    return READY;
  }

  int size(int bucket) {
    return buckets[bucket].size();
  }

  /** Gives up a bucket, whose memory the caller accounts for from here on. */
  synchronized BatchBuilder remove(int bucket) {
    BatchBuilder rows = buckets[bucket];
    buckets[bucket] = new BatchBuilder(types);
    account();
    return rows;
  }

  private void account() {
    long bytes = 0;
    for (BatchBuilder bucket : buckets) {
      bytes += bucket.retainedBytes();
    }
    reservation.set(bytes);
  }

  synchronized void release() {
    Arrays.setAll(buckets, _ -> new BatchBuilder(types));
    reservation.set(0);
  }
}
