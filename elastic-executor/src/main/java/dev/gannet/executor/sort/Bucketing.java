package dev.gannet.executor.sort;

import dev.gannet.core.type.SqlType;
import dev.gannet.core.vector.Batch;
import dev.gannet.core.vector.BatchBuilder;
import dev.gannet.core.vector.Scratch;
import dev.gannet.executor.memory.Reservation;
import dev.gannet.executor.pipeline.Sink;
import dev.gannet.executor.pipeline.Source;
import dev.gannet.executor.pipeline.TaskContext;
import dev.gannet.executor.rows.Batches;
import dev.gannet.executor.rows.Columns;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/**
 * An operator that needs all rows of a key at once. Its sinks hash rows into buckets, and its
 * sources each take some buckets at a time, compute their result and give it.
 */
public final class Bucketing implements Sink.Factory<BucketSink>, Source.Factory {
  private static final int BUCKETS = 32;

  /** Sorting and computing copy the rows about twice, and keep some integers for each. */
  private static final int COPIES = 3;

  private static final int WORKING_BYTES_PER_ROW = 64;

  /** Computes the result for all rows of some keys. Several threads call it at once. */
  @FunctionalInterface
  public interface Computation {
    /** The rows may be none. The result must not use the scratch's arrays. */
    Batch apply(Batch rows, Scratch scratch);
  }

  private final List<SqlType> types;
  private final List<Integer> keys;
  private final Computation computation;
  private final TaskContext context;
  private final int bucketCount;
  private final Queue<List<Integer>> parts = new ConcurrentLinkedQueue<>();
  private List<BucketSink> sinks = List.of();

  public Bucketing(
      List<SqlType> types, List<Integer> keys, Computation computation, TaskContext context) {
    this.types = types;
    this.keys = keys;
    this.computation = computation;
    this.context = context;
    bucketCount = keys.isEmpty() ? 1 : BUCKETS;
  }

  @Override
  public BucketSink createSink() {
    return new BucketSink(types, keys, bucketCount, context.memory());
  }

  @Override
  public void complete(List<BucketSink> filled, Scratch scratch) {
    sinks = filled;
    int first = 0;
    long rows = 0;
    for (int bucket = 0; bucket < bucketCount; bucket++) {
      for (BucketSink sink : sinks) {
        rows += sink.size(bucket);
      }
      if (rows >= Batches.MORSEL_ROWS || bucket == bucketCount - 1) {
        parts.add(Columns.range(first, bucket + 1));
        first = bucket + 1;
        rows = 0;
      }
    }
  }

  @Override
  public int parallelism() {
    return parts.size();
  }

  @Override
  public Source createSource() {
    return new Reader();
  }

  @Override
  public void close() {
    sinks.forEach(BucketSink::release);
  }

  private final class Reader implements Source {
    private final Reservation reservation = context.memory().reservation();
    private Batch result = Batches.EMPTY;
    private int given;

    @Override
    public @Nullable Batch next(Scratch scratch) {
      if (given == result.size()) {
        List<Integer> buckets = parts.poll();
        if (buckets == null) {
          return null;
        }
        result = computation.apply(collect(buckets, scratch), scratch);
        given = 0;
      }
      int count = Math.min(context.batchRows(), result.size() - given);
      given += count;
      return count == 0 ? Batches.EMPTY : result.slice(given - count, count, scratch);
    }

    private Batch collect(List<Integer> buckets, Scratch scratch) {
      BatchBuilder all = new BatchBuilder(types);
      for (int bucket : buckets) {
        for (BucketSink sink : sinks) {
          BatchBuilder rows = sink.remove(bucket);
          reservation.set(
              COPIES * (all.retainedBytes() + rows.retainedBytes())
                  + WORKING_BYTES_PER_ROW * ((long) all.size() + rows.size()));
          if (all.size() == 0) {
            all = rows;
          } else if (rows.size() > 0) {
            all.add(rows.build(), scratch);
          }
        }
      }
      return all.build();
    }

    @Override
    public void close() {
      reservation.set(0);
    }
  }
}
