package dev.gannet.bus;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import java.util.ArrayDeque;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Both ends of one stream. Futures run their waiters' code, so they are completed outside the lock.
 */
public final class FrameQueue implements Inbox, Outbox {
  /** Charged for each frame, so that tiny frames cannot pile up without bound. */
  private static final int FRAME_OVERHEAD_BYTES = 32;

  private final ArrayDeque<byte[]> frames = new ArrayDeque<>();
  private final CompletableFuture<Void> abandonment = new CompletableFuture<>();
  private long credit;
  private boolean finished;
  private boolean abandoned;
  private boolean released;
  private @Nullable CompletableFuture<Void> consumer;
  private @Nullable CompletableFuture<Void> producer;

  public FrameQueue(int creditBytes) {
    credit = creditBytes;
  }

  /** The credit that a frame takes. */
  public static long cost(byte[] frame) {
    return (long) frame.length + FRAME_OVERHEAD_BYTES;
  }

  @Override
  public void send(byte[] frame) {
    CompletableFuture<Void> waiting;
    synchronized (this) {
      if (abandoned) {
        return;
      } else if (finished) {
        throw SqlError.internal("a frame was sent after the end of its stream");
      }
      frames.add(frame);
      credit -= cost(frame);
      waiting = takeConsumer();
    }
    wake(waiting);
  }

  @Override
  public synchronized CompletableFuture<Void> writable() {
    if (credit > 0 || abandoned) {
      return CompletableFuture.completedFuture(null);
    } else if (producer == null) {
      producer = new CompletableFuture<>();
    }
    return producer;
  }

  @Override
  public void finish() {
    CompletableFuture<Void> waiting;
    synchronized (this) {
      finished = true;
      waiting = takeConsumer();
    }
    wake(waiting);
  }

  @Override
  public CompletableFuture<Void> abandoned() {
    return abandonment;
  }

  @Override
  public byte @Nullable [] poll() {
    byte[] frame;
    CompletableFuture<Void> waiting;
    synchronized (this) {
      frame = frames.poll();
      if (frame == null) {
        return null;
      }
      credit += cost(frame);
      waiting = credit > 0 ? takeProducer() : null;
    }
    wake(waiting);
    return frame;
  }

  @Override
  public synchronized boolean isDrained() {
    return finished && frames.isEmpty() && !released;
  }

  @Override
  public synchronized CompletableFuture<Void> readable() {
    if (released) {
      return CompletableFuture.failedFuture(releasedError());
    } else if (finished || !frames.isEmpty()) {
      return CompletableFuture.completedFuture(null);
    } else if (consumer == null) {
      consumer = new CompletableFuture<>();
    }
    return consumer;
  }

  @Override
  public void abandon() {
    CompletableFuture<Void> waiting;
    synchronized (this) {
      abandoned = true;
      frames.clear();
      waiting = takeProducer();
    }
    abandonment.complete(null);
    wake(waiting);
  }

  /** Drops the frames. A consumer that is still there fails, rather than see a short stream. */
  public void release() {
    CompletableFuture<Void> waiting;
    synchronized (this) {
      released = true;
      waiting = takeConsumer();
    }
    abandon();
    if (waiting != null) {
      waiting.completeExceptionally(releasedError());
    }
  }

  private static SqlError releasedError() {
    return SqlError.of(SqlState.QUERY_CANCELED, "the query of this stream has ended");
  }

  private @Nullable CompletableFuture<Void> takeConsumer() {
    CompletableFuture<Void> waiting = consumer;
    consumer = null;
    return waiting;
  }

  private @Nullable CompletableFuture<Void> takeProducer() {
    CompletableFuture<Void> waiting = producer;
    producer = null;
    return waiting;
  }

  private static void wake(@Nullable CompletableFuture<Void> waiting) {
    if (waiting != null) {
      waiting.complete(null);
    }
  }
}
