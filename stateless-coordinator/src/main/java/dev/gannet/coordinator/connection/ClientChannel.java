package dev.gannet.coordinator.connection;

import static java.util.Objects.requireNonNull;

import dev.gannet.coordinator.session.Interrupts;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.type.Bytes;
import dev.gannet.core.vector.ByteSink;
import dev.gannet.pgwire.message.BackendEncoder;
import dev.gannet.pgwire.message.BackendMessage;
import dev.gannet.pgwire.message.FrontendMessage;
import dev.gannet.pgwire.message.RowEncoder;
import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A Netty channel as a session's thread sees it: calls that block. Reading from the socket pauses
 * while the thread is behind, and the thread pauses while the client is.
 */
final class ClientChannel extends SimpleChannelInboundHandler<FrontendMessage> {
  /** Output is sent once this much has gathered. */
  private static final int SEND_BYTES = 128 << 10;

  private static final int PAUSE_READING_BYTES = 4 << 20;
  private static final int RESUME_READING_BYTES = 1 << 20;
  private static final int MESSAGE_OVERHEAD_BYTES = 256;

  /** How long a client that does not read may delay the closing of its connection. */
  private static final Duration LINGER = Duration.ofSeconds(5);

  private final Channel channel;
  private final Interrupts interrupts;
  private final Deque<FrontendMessage> inbox = new ArrayDeque<>();
  private long inboxBytes;
  private ByteSink output = new ByteSink();

  ClientChannel(Channel channel, Interrupts interrupts) {
    super(FrontendMessage.class);
    this.channel = channel;
    this.interrupts = interrupts;
    interrupts.listen(_ -> wake());
  }

  /** The next message, if one has arrived. */
  synchronized @Nullable FrontendMessage poll() {
    FrontendMessage message = inbox.poll();
    if (message != null) {
      inboxBytes -= footprint(message);
      if (inboxBytes < RESUME_READING_BYTES) {
        channel.config().setAutoRead(true);
      }
    }
    return message;
  }

  /** Waits for the next message, unless the session is interrupted. */
  synchronized FrontendMessage take() {
    await(() -> !inbox.isEmpty());
    interrupts.check();
    return requireNonNull(poll());
  }

  void send(BackendMessage message) {
    BackendEncoder.write(message, output);
    flushIfFull();
  }

  /** Sends rows, from {@code from} up to {@code to}, of the batch that an encoder has loaded. */
  void send(RowEncoder rows, int from, int to) {
    for (int row = from; row < to; ) {
      row = rows.write(row, to, output, SEND_BYTES);
      flushIfFull();
      interrupts.check();
    }
  }

  /** Sends what has gathered, and waits until there is room for more or an interrupt comes. */
  void flush() {
    if (output.size() > 0) {
      channel.writeAndFlush(takeOutput()).addListener(ChannelFutureListener.CLOSE_ON_FAILURE);
      await(channel::isWritable);
    }
  }

  /** Sends what has gathered, and closes the connection. */
  @SuppressWarnings("FutureReturnValueIgnored") // Nobody is left to tell if closing fails.
  void close() {
    if (channel.isActive()) {
      Future<?> impatience =
          channel
              .eventLoop()
              .schedule(() -> channel.close(), LINGER.toMillis(), TimeUnit.MILLISECONDS);
      channel.closeFuture().addListener(_ -> impatience.cancel(false));
      channel.writeAndFlush(takeOutput()).addListener(ChannelFutureListener.CLOSE);
    }
  }

  /** Runs a short task after a delay, unless the result is cancelled first. */
  Future<?> schedule(Runnable task, Duration delay) {
    return channel.eventLoop().schedule(task, delay.toMillis(), TimeUnit.MILLISECONDS);
  }

  @Override
  protected void channelRead0(ChannelHandlerContext context, FrontendMessage message) {
    if (message instanceof FrontendMessage.Garbage(SqlError error)) {
      interrupts.terminate(error);
    } else {
      enqueue(message);
    }
  }

  @Override
  public void channelReadComplete(ChannelHandlerContext context) {
    wake();
  }

  @Override
  public void channelWritabilityChanged(ChannelHandlerContext context) {
    wake();
  }

  @Override
  public void channelInactive(ChannelHandlerContext context) {
    interrupts.terminate(connectionLost());
  }

  @Override
  public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
    interrupts.terminate(cause instanceof IOException ? connectionLost() : SqlError.from(cause));
  }

  private synchronized void enqueue(FrontendMessage message) {
    inbox.add(message);
    inboxBytes += footprint(message);
    if (inboxBytes > PAUSE_READING_BYTES) {
      channel.config().setAutoRead(false);
    }
  }

  private void flushIfFull() {
    if (output.size() >= SEND_BYTES) {
      flush();
    }
  }

  private ByteBuf takeOutput() {
    ByteBuf bytes =
        channel.alloc().ioBuffer(output.size()).writeBytes(output.array(), 0, output.size());
    if (output.size() > 2 * SEND_BYTES) {
      output = new ByteSink();
    }
    output.truncate(0);
    return bytes;
  }

  private synchronized void wake() {
    notifyAll();
  }

  private synchronized void await(BooleanSupplier condition) {
    try {
      while (!condition.getAsBoolean() && !interrupts.isRaised()) {
        wait();
      }
    } catch (InterruptedException e) {
      throw SqlError.from(e);
    }
  }

  private static long footprint(FrontendMessage message) {
    long content =
        switch (message) {
          case FrontendMessage.CopyData(Bytes data) -> data.length();
          case FrontendMessage.Query(String sql) -> sql.length();
          case FrontendMessage.Parse parse -> parse.sql().length();
          case FrontendMessage.Bind bind -> footprint(bind.parameters());
          default -> 0;
        };
    return MESSAGE_OVERHEAD_BYTES + content;
  }

  private static long footprint(List<@Nullable Bytes> values) {
    long bytes = 0;
    for (Bytes value : values) {
      bytes += Long.BYTES + (value == null ? 0 : value.length());
    }
    return bytes;
  }

  private static SqlError connectionLost() {
    return SqlError.of(SqlState.CONNECTION_FAILURE, "connection to client lost");
  }
}
