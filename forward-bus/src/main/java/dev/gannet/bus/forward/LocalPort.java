package dev.gannet.bus.forward;

import dev.gannet.bus.wire.HostFiles;
import dev.gannet.bus.wire.Packet;
import dev.gannet.bus.wire.SharedMemory;
import dev.gannet.bus.wire.Signal;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.net.Link;
import io.netty.buffer.ByteBuf;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;

/** A forward node's end of the shared memory of one process. */
final class LocalPort extends Port {
  /** A process gives way to the other links of its thread after so many bytes. */
  private static final int TURN_BYTES = 512 << 10;

  private final Router router;
  private final Path file;
  private final SharedMemory memory;
  private final Runnable resume;

  private LocalPort(Link link, Router router, Path file) throws IOException {
    super(link, router.inbound);
    this.router = router;
    this.file = file;
    memory = SharedMemory.create(file);
    resume = () -> link.execute(this::read);
  }

  /** Welcomes a process that has proven the secret. */
  static LocalPort open(Link link, Router router, HostFiles files) {
    Path file = null;
    try {
      file = files.newMemoryFile();
      LocalPort port = new LocalPort(link, router, file);
      new Signal.Welcome(router.self, file.toString()).sendOn(link);
      return port;
    } catch (IOException e) {
      if (file != null) {
        remove(file);
      }
      ForwardNode.LOG.log(System.Logger.Level.WARNING, "could not make shared memory: " + e);
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void received(ByteBuf message) {
    switch (Signal.read(message)) {
      case Signal.Bell _ -> {
        read();
        drain();
      }
      case Signal.Nodes nodes -> {
        router.register(this, nodes.names());
        nodes.sendOn(link);
      }
      case Signal.Hello _, Signal.Welcome _ -> link.close("it sent a forward node's signal");
    }
  }

  private void read() {
    int turn = 0;
    while (!link.isClosed() && !router.inbound.stops(resume) && !router.outbound.stops(resume)) {
      int bytes = memory.up().poll(record -> router.route(Packet.read(record)));
      if (bytes < 0) {
        break;
      }
      turn += bytes;
      if (turn >= TURN_BYTES) {
        resume.run();
        break;
      }
    }
    if (turn > 0 && memory.up().wakesWriter()) {
      new Signal.Bell().sendOn(link);
    }
  }

  @Override
  boolean sendAtOnce(Packet packet) {
    return memory.down().offer(packet.encodedBytes(), packet::write);
  }

  @Override
  boolean send(ByteBuf message) {
    ByteBuffer packet = Link.contents(message);
    return memory.down().offer(packet.remaining(), record -> record.put(packet))
        && message.release();
  }

  @Override
  void flush() {
    if (memory.down().wakesReader()) {
      new Signal.Bell().sendOn(link);
    }
  }

  @Override
  public void closed(SqlError reason) {
    discard();
    router.detach(this);
    memory.close();
    remove(file);
  }

  private static void remove(Path file) {
    try {
      Files.deleteIfExists(file);
    } catch (IOException _) {
      // The next forward node of this host removes it.
    }
  }
}
