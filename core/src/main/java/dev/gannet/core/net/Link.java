package dev.gannet.core.net;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.EventLoop;
import io.netty.handler.codec.LengthFieldBasedFrameDecoder;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Objects;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * An ordered stream of messages each way, to a process that has proven the cluster secret. It
 * closes for good when that process has been silent for the network's timeout. Its listener is
 * called on one thread, its loop; any thread may send and close.
 */
public final class Link {
  public static final int MAX_MESSAGE_BYTES = 1 << 30;

  /** The beats in a timeout. */
  private static final int BEATS = 5;

  /** What happens on a link. No method may block. */
  public interface Listener {
    /** Takes a message, which is valid until it returns unless it is retained. */
    void received(ByteBuf message);

    /** Called last, and once. */
    void closed(SqlError reason);

    /** The link has opened, or has room again. */
    default void writable() {}

    /** The messages that arrived together have all been received. */
    default void caughtUp() {}
  }

  private final EventLoop loop;
  private final String peer;
  private final Duration timeout;
  private final ArrayDeque<ByteBuf> early = new ArrayDeque<>();
  private @Nullable Listener listener;
  private @Nullable Channel channel;
  private @Nullable ScheduledFuture<?> beating;
  private boolean proven;
  private volatile boolean closed;
  private boolean reading = true;
  private int silentBeats;

  Link(EventLoop loop, String peer, Duration timeout) {
    this.loop = loop;
    this.peer = peer;
    this.timeout = timeout;
  }

  /** Starts the clock. A link that is not proven within the timeout closes. */
  void watch() {
    // Beats are counted, not timed, so that a pause of this process blames no other.
    long nanos = timeout.toNanos() / BEATS;
    beating = loop.scheduleWithFixedDelay(this::beat, nanos, nanos, TimeUnit.NANOSECONDS);
  }

  void listen(Listener events) {
    listener = events;
  }

  /** Takes over a connection, whose pipeline so far ends with the handshake. */
  void adopt(Channel connection) {
    channel = connection;
    connection.pipeline().addLast("messages", new Messages());
    if (closed) {
      var _ = connection.close();
    }
  }

  void open() {
    Channel connection = Objects.requireNonNull(channel);
    LengthFieldBasedFrameDecoder framing =
        new LengthFieldBasedFrameDecoder(MAX_MESSAGE_BYTES, 0, Integer.BYTES, 0, Integer.BYTES);
    connection.pipeline().addBefore("messages", "framing", framing);
    connection.pipeline().addBefore("framing", "pulse", new Pulse());
    proven = true;
    silentBeats = 0;
    while (!early.isEmpty()) {
      write(early.remove());
    }
    flush();
    Objects.requireNonNull(listener).writable();
  }

  private void beat() {
    if (reading && ++silentBeats > BEATS) {
      close("it did not answer for " + timeout.toMillis() + " ms");
    } else if (isWritable()) {
      send(message(0));
    }
  }

  EventLoop loop() {
    return loop;
  }

  /** Runs work on the loop, after what is already queued there. If it throws, the link closes. */
  public void execute(Runnable work) {
    submit(work);
  }

  /** Like {@link #execute}, after a delay. */
  public void schedule(Runnable work, Duration delay) {
    try {
      var _ = loop.schedule(guarded(work), delay.toNanos(), TimeUnit.NANOSECONDS);
    } catch (RejectedExecutionException _) {
      // The network has closed, and its links with it.
    }
  }

  private Runnable guarded(Runnable work) {
    return () -> {
      try {
        work.run();
      } catch (RuntimeException | Error e) {
        shut(describe(e));
      }
    };
  }

  /** Stops or resumes taking messages. A peer is not blamed for silence meanwhile. On the loop. */
  public void setReading(boolean wanted) {
    reading = wanted;
    if (channel != null) {
      channel.config().setAutoRead(wanted);
    }
  }

  /** What has been put into a {@link #message}. */
  public static ByteBuffer contents(ByteBuf message) {
    return message.nioBuffer(Integer.BYTES, message.readableBytes() - Integer.BYTES);
  }

  /** A buffer to fill and send, which grows if it must. */
  public ByteBuf message(int expectedBytes) {
    return Network.BUFFERS.directBuffer(Integer.BYTES + expectedBytes).writeInt(0);
  }

  /** Sends a {@link #message}, which the link then owns. It is dropped if the link is closed. */
  public void send(ByteBuf message) {
    // Always through the queue, or a message from the loop could overtake an earlier one.
    boolean queued =
        submit(
            () -> {
              write(message);
              flush();
            });
    if (!queued) {
      message.release();
    }
  }

  /** Like {@link #send}, but only on the loop, and it waits for a {@link #flush}. */
  public void write(ByteBuf message) {
    if (closed) {
      message.release();
    } else if (!proven || channel == null) {
      early.add(message);
    } else {
      message.setInt(0, message.readableBytes() - Integer.BYTES);
      var _ = channel.write(message, channel.voidPromise());
    }
  }

  public void flush() {
    if (channel != null && proven) {
      channel.flush();
    }
  }

  /** Whether it is open, with little waiting to be sent. Only on the loop. */
  public boolean isWritable() {
    return proven && !closed && channel != null && channel.isWritable();
  }

  public boolean isClosed() {
    return closed;
  }

  /** Closes it, for a reason that completes "lost the connection to the peer: ". */
  public void close(String why) {
    submit(() -> shut(why));
  }

  private boolean submit(Runnable work) {
    try {
      loop.execute(guarded(work));
      return true;
    } catch (RejectedExecutionException _) {
      // The network has closed, and its links with it.
      return false;
    }
  }

  void shut(String why) {
    if (closed) {
      return;
    }
    closed = true;
    early.forEach(ByteBuf::release);
    early.clear();
    if (beating != null) {
      beating.cancel(false);
    }
    if (channel != null) {
      var _ = channel.close();
    }
    if (listener != null) {
      String what = proven ? "lost the connection" : "could not connect";
      listener.closed(SqlError.of(SqlState.CONNECTION_FAILURE, "%s to %s: %s", what, peer, why));
    }
  }

  static String describe(Throwable failure) {
    Throwable cause = failure;
    while (cause.getCause() != null) {
      cause = cause.getCause();
    }
    return Objects.requireNonNullElse(cause.getMessage(), cause.toString());
  }

  /** Any byte is a sign of life, since one message may take longer than the timeout. */
  private final class Pulse extends ChannelInboundHandlerAdapter {
    @Override
    public void channelRead(ChannelHandlerContext context, Object bytes) {
      silentBeats = 0;
      context.fireChannelRead(bytes);
    }
  }

  private final class Messages extends ChannelInboundHandlerAdapter {
    @Override
    public void channelRead(ChannelHandlerContext context, Object read) {
      ByteBuf message = (ByteBuf) read;
      try {
        if (message.isReadable() && proven && !closed && listener != null) {
          listener.received(message);
        }
      } finally {
        message.release();
      }
    }

    @Override
    public void channelReadComplete(ChannelHandlerContext context) {
      if (proven && !closed && listener != null) {
        listener.caughtUp();
      }
    }

    @Override
    public void channelWritabilityChanged(ChannelHandlerContext context) {
      if (isWritable() && listener != null) {
        listener.writable();
      }
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
      shut(proven ? "it was closed" : "it hung up; do its cluster secret and use of TLS differ?");
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable failure) {
      shut(describe(failure));
    }
  }
}
