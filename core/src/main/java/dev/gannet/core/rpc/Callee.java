package dev.gannet.core.rpc;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.net.Link;
import io.netty.buffer.ByteBuf;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The answering end of a link. Calls start in order, on a thread that is not the network's. */
final class Callee implements Link.Listener {
  /** A plan is decoded and compiled by recursion. */
  private static final long STACK_BYTES = 64L << 20;

  private static final int IDLE_SECONDS = 30;

  private final Link link;
  private final Function<Envelope.Invocation, CompletableFuture<?>> servers;
  private final Map<Long, CompletableFuture<?>> running = new ConcurrentHashMap<>();
  private final ThreadPoolExecutor thread =
      new ThreadPoolExecutor(
          0,
          1,
          IDLE_SECONDS,
          TimeUnit.SECONDS,
          new LinkedBlockingQueue<>(),
          Thread.ofPlatform().name("calls").daemon().stackSize(STACK_BYTES).factory());

  Callee(Link link, Function<Envelope.Invocation, CompletableFuture<?>> servers) {
    this.link = link;
    this.servers = servers;
  }

  @Override
  public void received(ByteBuf message) {
    Envelope envelope = Envelope.read(message);
    thread.execute(
        envelope.kind() == Envelope.Kind.CALL
            ? () -> start(envelope)
            : () -> cancel(envelope.call()));
  }

  private void start(Envelope envelope) {
    long call = envelope.call();
    if (link.isClosed()) {
      // The caller has been told that this call failed, perhaps long ago.
      return;
    }
    try {
      CompletableFuture<?> result =
          servers.apply(MessageReader.read(envelope.body(), Envelope.Invocation.class));
      running.put(call, result);
      var _ = result.whenComplete((value, failure) -> reply(call, value, failure));
    } catch (RuntimeException | StackOverflowError | OutOfMemoryError e) {
      reply(call, null, e);
    }
  }

  private void reply(long call, @Nullable Object value, @Nullable Throwable failure) {
    running.remove(call);
    try {
      if (failure == null) {
        Envelope.send(link, Envelope.Kind.RESULT, call, value);
      } else {
        Envelope.send(link, Envelope.Kind.FAILURE, call, SqlError.from(failure));
      }
    } catch (SqlError unsendable) {
      Envelope.send(link, Envelope.Kind.FAILURE, call, unsendable);
    }
  }

  private void cancel(long call) {
    CompletableFuture<?> result = running.remove(call);
    if (result != null) {
      result.cancel(false);
    }
  }

  @Override
  public void closed(SqlError reason) {
    thread.execute(() -> running.keySet().forEach(this::cancel));
    thread.shutdown();
  }
}
