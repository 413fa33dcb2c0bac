package dev.gannet.bus;

import dev.gannet.core.control.Attempt;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The forward node of one process: both ends of each of its streams are in that process. */
public final class ForwardNode implements ForwardBus {
  private static final int DEFAULT_CREDIT_BYTES = 2 << 20;

  private final int creditBytes;
  private final Map<Attempt, Map<StreamId, FrameQueue>> attempts = new ConcurrentHashMap<>();

  public ForwardNode() {
    this(DEFAULT_CREDIT_BYTES);
  }

  /** A node whose producers wait once a stream holds so many bytes. */
  public ForwardNode(int creditBytes) {
    if (creditBytes <= 0) {
      throw new IllegalArgumentException("a stream needs some credit");
    }
    this.creditBytes = creditBytes;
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
    return attempts
        .computeIfAbsent(stream.attempt(), _ -> new ConcurrentHashMap<>())
        .computeIfAbsent(stream, _ -> new FrameQueue(creditBytes));
  }

  @Override
  public void release(Attempt attempt) {
    Map<StreamId, FrameQueue> streams = attempts.remove(attempt);
    if (streams != null) {
      streams.values().forEach(FrameQueue::release);
    }
  }

  /** The streams of all attempts that are not yet released. */
  public int openStreams() {
    return attempts.values().stream().mapToInt(Map::size).sum();
  }
}
