package dev.gannet.bus.host;

import static dev.gannet.bus.host.Hosts.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gannet.bus.ForwardBus;
import dev.gannet.bus.Inbox;
import dev.gannet.bus.Outbox;
import dev.gannet.bus.StreamId;
import dev.gannet.bus.forward.ForwardNode;
import dev.gannet.bus.host.Hosts.Member;
import dev.gannet.bus.wire.HostFiles;
import dev.gannet.core.control.Attempt;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class HostBusTest {
  @TempDir Path directory;
  private Hosts hosts;
  private long queries;

  /** Both ends of the one stream of a query. */
  private final class Flow implements AutoCloseable {
    final CompletableFuture<SqlError> producerLoss = new CompletableFuture<>();
    final CompletableFuture<SqlError> consumerLoss = new CompletableFuture<>();
    final ForwardBus.Hold producer;
    final ForwardBus.Hold consumer;
    final Outbox out;
    final Inbox in;

    Flow(Member from, Member to) {
      StreamId id = new StreamId(new Attempt(++queries, 0), 0, from.id(), to.id());
      producer = from.bus().hold(id.attempt(), producerLoss::complete);
      consumer = to.bus().hold(id.attempt(), consumerLoss::complete);
      out = from.bus().outbox(id);
      in = to.bus().inbox(id);
    }

    byte[] take() {
      in.readable().join();
      return in.poll();
    }

    /** Sends seeded frames, from empty to several packets long, and checks what arrives. */
    void pump(long seed, int frames) {
      Thread.startVirtualThread(
          () -> {
            Random random = new Random(seed);
            for (int i = 0; i < frames; i++) {
              out.writable().join();
              out.send(frame(random));
            }
            out.finish();
          });
      Random random = new Random(seed);
      for (int i = 0; i < frames; i++) {
        assertThat(Arrays.equals(take(), frame(random))).as("frame %d of %d", i, seed).isTrue();
      }
      assertThat(take()).isNull();
      assertThat(in.isDrained()).isTrue();
      producer.delivered().join();
    }

    void fill() {
      while (out.writable().isDone()) {
        out.send(new byte[1000]);
      }
    }

    @Override
    public void close() {
      producer.close();
      consumer.close();
    }
  }

  private static byte[] frame(Random random) {
    byte[] frame = new byte[random.nextInt(1 << random.nextInt(20))];
    random.nextBytes(frame);
    return frame;
  }

  @BeforeEach
  void start() {
    hosts = new Hosts(directory, ForwardNode.DEFAULT_POOL_BYTES);
  }

  @AfterEach
  void stop() {
    hosts.close();
  }

  @ParameterizedTest
  @ValueSource(longs = {2, ForwardNode.DEFAULT_POOL_BYTES})
  void allToAllArrivesWholeOverFewLinksWithAnyPool(long poolBytes) throws InterruptedException {
    hosts = new Hosts(directory, poolBytes);
    List<Member> members =
        Stream.of("a1", "a2", "b1", "b2", "c1")
            .map(name -> hosts.join(name.substring(0, 1), name))
            .toList();
    List<CompletableFuture<Void>> flows = new ArrayList<>();
    for (Member from : members) {
      for (Member to : members) {
        Flow flow = new Flow(from, to);
        long seed = queries;
        flows.add(
            CompletableFuture.runAsync(() -> flow.pump(seed, 100), Thread::startVirtualThread)
                .thenRun(flow::close));
      }
    }
    flows.forEach(CompletableFuture::join);
    assertThat(hosts.forward("a").status().peerLinks()).isBetween(2, 4);
    assertThat(members).allMatch(member -> member.bus().openStreams() == 0);
    await(() -> hosts.pooledBytes() == 0);
  }

  @Test
  void aStalledConsumerHoldsUpOnlyItsOwnProducer() {
    Member from = hosts.join("a", "from");
    Member to = hosts.join("b", "to");
    Flow stalled = new Flow(from, to);
    stalled.fill();
    new Flow(from, to).pump(1, 200);
    assertThat(stalled.out.writable()).isNotDone();
    while (!stalled.out.writable().isDone()) {
      stalled.in.poll();
    }
  }

  @Test
  void aFrozenProcessTakesLittleOfThePoolAndHoldsUpNoOther() {
    int credit = 100 << 20;
    Member from = hosts.join("a", "from", credit);
    Member frozen = hosts.join("b", "frozen", credit);
    Flow blocked = new Flow(from, frozen);
    // A callback runs on the thread that reads the process's ring.
    CompletableFuture<Void> thaw = new CompletableFuture<>();
    var _ = blocked.in.readable().thenRun(thaw::join);
    byte[] frame = new byte[1 << 20];
    IntStream.range(0, 90).forEach(_ -> blocked.out.send(frame));
    blocked.out.finish();
    new Flow(from, hosts.join("b", "other", credit)).pump(1, 200);
    assertThat(hosts.pooledBytes()).isLessThan(5 << 20);
    thaw.complete(null);
    blocked.producer.delivered().join();
  }

  @Test
  void aSmallQueryOvertakesALargeOnesBacklog() {
    int credit = 200 << 20;
    Member from = hosts.join("a", "from", credit);
    Member to = hosts.join("b", "to", credit);
    Flow large = new Flow(from, to);
    Flow small = new Flow(from, to);
    CompletableFuture<Void> queued = new CompletableFuture<>();
    var _ = large.in.readable().thenRun(queued::join);
    CompletableFuture<Long> before =
        small
            .in
            .readable()
            .thenApply(_ -> Stream.generate(large.in::poll).takeWhile(Objects::nonNull).count());
    byte[] frame = new byte[1 << 20];
    IntStream.range(0, 100).forEach(_ -> large.out.send(frame));
    small.out.send(new byte[1]);
    queued.complete(null);
    assertThat(before.join()).isLessThan(10);
  }

  @Test
  void abandoningStopsTheProducerAndFreesEverything() throws InterruptedException {
    Member from = hosts.join("a", "from");
    Member to = hosts.join("b", "to");
    try (Flow flow = new Flow(from, to)) {
      flow.fill();
      flow.in.abandon();
      flow.out.abandoned().join();
      flow.out.writable().join();
    }
    try (Flow cancelled = new Flow(from, to)) {
      cancelled.fill();
      cancelled.consumer.close();
      cancelled.out.abandoned().join();
      assertThatThrownBy(cancelled::take).hasCauseInstanceOf(SqlError.class);
    }
    await(() -> hosts.pooledBytes() == 0);
    assertThat(from.bus().openStreams() + to.bus().openStreams()).isZero();
  }

  @Test
  void framesWaitForATaskThatIsLate() {
    Member from = hosts.join("a", "from");
    Member to = hosts.join("b", "to");
    StreamId id = new StreamId(new Attempt(1, 0), 3, from.id(), to.id());
    try (ForwardBus.Hold early = from.bus().hold(id.attempt(), _ -> {})) {
      from.bus().outbox(id).send(new byte[] {7});
      from.bus().outbox(id).finish();
      early.delivered().join();
    }
    try (var _ = to.bus().hold(id.attempt(), _ -> {})) {
      assertThat(to.bus().inbox(id).poll()).containsExactly(7);
      assertThat(to.bus().inbox(id).isDrained()).isTrue();
    }
  }

  @Test
  void aProcessThatEndsFailsItsStreamsAndLeavesNoSharedMemory() throws Exception {
    Member from = hosts.join("a", "from");
    long mapped = mappedRings();
    Member to = hosts.join("b", "to");
    assertThat(mappedRings()).isEqualTo(mapped + 2);
    Flow flow = new Flow(from, to);
    flow.fill();
    flow.take();
    to.network().close();
    assertThat(flow.producerLoss.join().state()).isEqualTo(SqlState.CONNECTION_EXCEPTION);
    await(() -> hosts.forward("b").status().nodes() == 0 && mappedRings() == mapped);

    Flow toNobody = new Flow(from, to);
    toNobody.out.finish();
    assertThatThrownBy(toNobody.producer.delivered()::join).hasMessageContaining("was lost");
  }

  /** The mappings of this test's files. Each must have lost its name. */
  private long mappedRings() {
    try (Stream<String> lines = Files.lines(Path.of("/proc/self/maps"))) {
      List<String> rings = lines.filter(line -> line.contains(".rings")).toList();
      assertThat(rings).allMatch(line -> line.endsWith("(deleted)"));
      return rings.size();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Test
  void aLostForwardNodeFailsBothEndsAndItsSuccessorServes() throws InterruptedException {
    Member from = hosts.join("a", "from");
    Member to = hosts.join("b", "to");
    Flow flow = new Flow(from, to);
    flow.out.send(new byte[1]);
    flow.take();
    hosts.forward("b").close();
    flow.producerLoss.join();
    flow.consumerLoss.join();
    assertThat(flow.in.isDrained()).isFalse();

    hosts.restart("b");
    await(() -> hosts.forward("b").status().nodes() == 1);
    new Flow(from, to).pump(1, 50);
  }

  @Test
  void aStrangersBytesAreDropped() throws IOException {
    Member from = hosts.join("a", "from");
    Member to = hosts.join("b", "to");
    byte[] noise = new byte[100];
    new Random(1).nextBytes(noise);
    try (Socket stranger = new Socket(to.id().forward().host(), to.id().forward().port())) {
      stranger.getOutputStream().write(noise);
      assertThat(stranger.getInputStream().read()).isEqualTo(-1);
    }
    try (var stranger =
        java.nio.channels.SocketChannel.open(
            java.net.UnixDomainSocketAddress.of(new HostFiles(hosts.socket("b")).socket()))) {
      stranger.write(java.nio.ByteBuffer.wrap(noise));
      assertThat(stranger.read(java.nio.ByteBuffer.allocate(1))).isEqualTo(-1);
    }
    new Flow(from, to).pump(1, 10);
  }
}
