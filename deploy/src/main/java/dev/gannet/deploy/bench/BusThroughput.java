package dev.gannet.deploy.bench;

import dev.gannet.bus.ForwardBus;
import dev.gannet.bus.Inbox;
import dev.gannet.bus.Outbox;
import dev.gannet.bus.StreamId;
import dev.gannet.bus.forward.ForwardNode;
import dev.gannet.bus.host.HostBus;
import dev.gannet.core.control.Attempt;
import dev.gannet.core.control.NodeId;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.net.ClusterSecret;
import dev.gannet.core.net.Network;
import dev.gannet.deploy.node.Parts;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;

/**
 * Sends frames from one thread to another, each arriving in an array of its own. The forward nodes
 * and their clients share this process, but nothing else: each has its own threads, and they meet
 * through real sockets and shared memory.
 */
public final class BusThroughput implements AutoCloseable {
  private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();
  private static final int FORWARD_THREADS = 2;

  /** The way that frames take. */
  public enum Way {
    SOCKET("plain loopback socket"),
    ONE_HOST("bus, one host"),
    TWO_HOSTS("bus, two hosts");

    private final String label;

    Way(String label) {
      this.label = label;
    }

    @Override
    public String toString() {
      return label;
    }
  }

  private record Member(NodeId id, HostBus bus) {}

  private final Parts parts = new Parts();
  private final ClusterSecret secret = ClusterSecret.of(UUID.randomUUID().toString());
  private final Member producer;
  private final Member neighbour;
  private final Member stranger;
  private long queries;

  /** Starts two hosts, with their sockets in a directory. */
  public BusThroughput(Path directory) {
    Path near = forwardNode(directory.resolve("near.socket"));
    Path far = forwardNode(directory.resolve("far.socket"));
    producer = join(near, "producer");
    neighbour = join(near, "neighbour");
    stranger = join(far, "stranger");
  }

  private Network network(int threads) {
    return parts.add(new Network(secret, Optional.empty(), Duration.ofMinutes(1), threads));
  }

  private Path forwardNode(Path socket) {
    parts.add(
        new ForwardNode(
            network(FORWARD_THREADS),
            new InetSocketAddress(LOOPBACK, 0),
            LOOPBACK.getHostAddress(),
            socket,
            ForwardNode.DEFAULT_POOL_BYTES));
    return socket;
  }

  private Member join(Path socket, String name) {
    HostBus bus = parts.add(HostBus.attach(network(1), socket));
    NodeId id = new NodeId(name, null, bus.forward());
    bus.register(id);
    return new Member(id, bus);
  }

  /** Sends so many frames, and gives the bytes a second that arrived. */
  public double measure(Way way, int frameBytes, long frames) throws IOException {
    byte[] frame = new byte[frameBytes];
    long start = System.nanoTime();
    long bytes =
        switch (way) {
          case SOCKET -> overSocket(frame, frames);
          case ONE_HOST -> overBus(neighbour, frame, frames);
          case TWO_HOSTS -> overBus(stranger, frame, frames);
        };
    double seconds = (System.nanoTime() - start) / 1e9;
    if (bytes != frames * frameBytes) {
      throw SqlError.internal("%d of %d bytes arrived", bytes, frames * frameBytes);
    }
    return bytes / seconds;
  }

  private static long overSocket(byte[] frame, long frames) throws IOException {
    try (ServerSocket server = new ServerSocket(0, 1, LOOPBACK);
        Socket from = new Socket(LOOPBACK, server.getLocalPort());
        Socket to = server.accept()) {
      Thread.ofPlatform().daemon().start(() -> write(from, frame, frames));
      InputStream in = to.getInputStream();
      long bytes = 0;
      for (long i = 0; i < frames; i++) {
        bytes += in.readNBytes(new byte[frame.length], 0, frame.length);
      }
      return bytes;
    }
  }

  private static void write(Socket socket, byte[] frame, long frames) {
    try (OutputStream out = socket.getOutputStream()) {
      for (long i = 0; i < frames; i++) {
        out.write(frame);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private long overBus(Member consumer, byte[] frame, long frames) {
    StreamId stream = new StreamId(new Attempt(++queries, 0), 0, producer.id(), consumer.id());
    CompletableFuture<Void> loss = new CompletableFuture<>();
    try (ForwardBus.Hold _ = producer.bus().hold(stream.attempt(), loss::completeExceptionally);
        ForwardBus.Hold _ = consumer.bus().hold(stream.attempt(), loss::completeExceptionally)) {
      Outbox out = producer.bus().outbox(stream);
      Thread.ofPlatform().daemon().start(() -> send(out, frame, frames));
      Inbox in = consumer.bus().inbox(stream);
      long bytes = 0;
      while (!in.isDrained()) {
        byte[] arrived = in.poll();
        if (arrived == null) {
          CompletableFuture.anyOf(in.readable(), loss).join();
        } else {
          bytes += arrived.length;
        }
      }
      return bytes;
    }
  }

  private static void send(Outbox out, byte[] frame, long frames) {
    for (long i = 0; i < frames; i++) {
      out.writable().join();
      out.send(frame);
    }
    out.finish();
  }

  @Override
  public void close() {
    parts.close();
  }
}
