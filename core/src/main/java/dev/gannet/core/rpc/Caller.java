package dev.gannet.core.rpc;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.net.Link;
import io.netty.buffer.ByteBuf;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** The calling end of a link. */
final class Caller implements Link.Listener {
  private final Link link;
  private final java.util.concurrent.Executor replies;
  private final AtomicLong calls = new AtomicLong();
  private final Map<Long, CompletableFuture<@Nullable Object>> pending = new ConcurrentHashMap<>();
  private volatile @Nullable SqlError lost;

  /** Replies are decoded, and callers' callbacks run, on the given threads. */
  Caller(Link link, java.util.concurrent.Executor replies) {
    this.link = link;
    this.replies = replies;
  }

  boolean isLost() {
    return lost != null;
  }

  CompletableFuture<?> call(Envelope.Invocation invocation) {
    long call = calls.incrementAndGet();
    CompletableFuture<@Nullable Object> reply = new CompletableFuture<>();
    pending.put(call, reply);
    var _ =
        reply.whenComplete(
            (_, _) -> {
              // It is still there only if the caller gave up.
              if (pending.remove(call) != null) {
                Envelope.send(link, Envelope.Kind.CANCEL, call, null);
              }
            });
    try {
      Envelope.send(link, Envelope.Kind.CALL, call, invocation);
    } catch (SqlError e) {
      fail(call, e);
    }
    SqlError reason = lost;
    if (reason != null) {
      fail(call, reason);
    }
    return reply;
  }

  private void fail(long call, SqlError reason) {
    CompletableFuture<?> reply = pending.remove(call);
    if (reply != null) {
      reply.completeExceptionally(reason);
    }
  }

  @Override
  public void received(ByteBuf message) {
    Envelope envelope = Envelope.read(message);
    CompletableFuture<@Nullable Object> reply = pending.remove(envelope.call());
    if (reply != null) {
      replies.execute(() -> complete(reply, envelope));
    }
  }

  private static void complete(CompletableFuture<@Nullable Object> reply, Envelope envelope) {
    try {
      if (envelope.kind() == Envelope.Kind.RESULT) {
        reply.complete(MessageReader.read(envelope.body()));
      } else {
        reply.completeExceptionally(MessageReader.read(envelope.body(), SqlError.class));
      }
    } catch (SqlError | OutOfMemoryError e) {
      reply.completeExceptionally(SqlError.from(e));
    }
  }

  @Override
  public void closed(SqlError reason) {
    lost = reason;
    pending.keySet().forEach(call -> replies.execute(() -> fail(call, reason)));
  }
}
