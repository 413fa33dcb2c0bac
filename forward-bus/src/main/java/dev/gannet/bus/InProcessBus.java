package dev.gannet.bus;

import dev.gannet.core.control.Attempt;
import dev.gannet.core.control.NodeId;
import dev.gannet.core.error.SqlError;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;

/** The streams that have both ends in one process. They lose nothing. */
public final class InProcessBus implements ForwardBus {
  private static final class Streams {
    final Map<StreamId, FrameQueue> queues = new ConcurrentHashMap<>();
    int holds;
  }

  private final int creditBytes;
  private final Map<Attempt, Streams> attempts = new HashMap<>();

  public InProcessBus() {
    this(DEFAULT_CREDIT_BYTES);
  }

  /** A bus whose producers wait once a stream holds so many bytes. */
  public InProcessBus(int creditBytes) {
    if (creditBytes <= 0) {
      throw new IllegalArgumentException("a stream needs some credit");
    }
    this.creditBytes = creditBytes;
  }

  @Override
  public void register(NodeId node) {}

  @Override
  public void unregister(NodeId node) {}

  @Override
  public synchronized Hold hold(Attempt attempt, Consumer<SqlError> onLoss) {
    streams(attempt).holds++;
    AtomicBoolean open = new AtomicBoolean(true);
    return new Hold() {
      @Override
      public CompletableFuture<Void> delivered() {
        return CompletableFuture.completedFuture(null);
      }

      @Override
      public void close() {
        if (open.getAndSet(false)) {
          letGo(attempt).forEach(FrameQueue::release);
        }
      }
    };
  }

  private synchronized Collection<FrameQueue> letGo(Attempt attempt) {
    Streams streams = streams(attempt);
    if (--streams.holds > 0) {
      return List.of();
    }
    attempts.remove(attempt);
    return streams.queues.values();
  }

  @Override
  public Outbox outbox(StreamId stream) {
    return route(stream);
  }

  @Override
  public Inbox inbox(StreamId stream) {
    return route(stream);
  }

  private FrameQueue route(StreamId stream) {
    return streams(stream.attempt())
        .queues
        .computeIfAbsent(stream, _ -> new FrameQueue(creditBytes));
  }

  private synchronized Streams streams(Attempt attempt) {
    return attempts.computeIfAbsent(attempt, _ -> new Streams());
  }

  /** The streams of all attempts that are not yet freed. */
  public synchronized int openStreams() {
    return attempts.values().stream().mapToInt(streams -> streams.queues.size()).sum();
  }
}
