package dev.gannet.bus;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gannet.core.control.Attempt;
import dev.gannet.core.control.NodeId;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class InProcessBusTest {
  private static final Attempt ATTEMPT = new Attempt(1, 0);

  private final InProcessBus node = new InProcessBus(1_000);
  private final Outbox outbox = node.outbox(stream(ATTEMPT, 0));
  private final Inbox inbox = node.inbox(stream(ATTEMPT, 0));

  private static StreamId stream(Attempt attempt, int fragment) {
    return new StreamId(attempt, fragment, new NodeId("a"), new NodeId("b"));
  }

  @Test
  void aStreamIsDrainedOnlyAfterItsLastFrame() {
    CompletableFuture<Void> readable = inbox.readable();
    assertThat(readable).isNotDone();
    outbox.send(new byte[] {1});
    assertThat(readable).isCompleted();
    outbox.finish();
    assertThat(inbox.isDrained()).isFalse();
    assertThat(inbox.poll()).containsExactly(1);
    assertThat(inbox.isDrained()).isTrue();
    assertThat(inbox.readable()).isCompleted();
  }

  @Test
  void aStalledConsumerHoldsUpOnlyItsOwnProducer() {
    outbox.send(new byte[600]);
    outbox.send(new byte[2_000]);
    CompletableFuture<Void> writable = outbox.writable();
    assertThat(node.outbox(stream(ATTEMPT, 1)).writable()).isCompleted();
    assertThat(inbox.poll()).hasSize(600);
    assertThat(writable).isNotDone();
    assertThat(inbox.poll()).hasSize(2_000);
    assertThat(writable).isCompleted();
  }

  @Test
  void abandoningWakesTheProducerAndDropsItsFrames() {
    outbox.send(new byte[2_000]);
    CompletableFuture<Void> writable = outbox.writable();
    inbox.abandon();
    outbox.send(new byte[2_000]);
    assertThat(List.of(writable, outbox.writable(), outbox.abandoned()))
        .allMatch(CompletableFuture::isDone);
    assertThat(inbox.poll()).isNull();
  }

  @Test
  void releaseFreesOneAttemptAndNeverLooksLikeAnEnd() {
    outbox.send(new byte[1]);
    outbox.finish();
    CompletableFuture<Void> waiting = node.inbox(stream(ATTEMPT, 1)).readable();
    node.outbox(stream(new Attempt(1, 1), 0)).send(new byte[1]);
    node.hold(ATTEMPT, _ -> {}).close();
    assertThat(node.openStreams()).isEqualTo(1);
    assertThat(inbox.isDrained()).isFalse();
    assertThat(waiting).isCompletedExceptionally();
  }

  @Test
  void waitersRunWithoutTheStreamsLock() {
    CompletableFuture<Boolean> locked = inbox.readable().thenApply(_ -> Thread.holdsLock(inbox));
    outbox.send(new byte[1]);
    assertThat(locked).isCompletedWithValue(false);
  }

  @Test
  void framesCrossThreadsInOrder() {
    int count = 20_000;
    CompletableFuture<Void> producer =
        CompletableFuture.runAsync(
            () -> {
              for (int i = 0; i < count; i++) {
                outbox.writable().join();
                outbox.send(ByteBuffer.allocate(Integer.BYTES).putInt(i).array());
              }
              outbox.finish();
            });
    List<Integer> received = new ArrayList<>();
    while (!inbox.isDrained()) {
      inbox.readable().join();
      Optional.ofNullable(inbox.poll())
          .ifPresent(frame -> received.add(ByteBuffer.wrap(frame).getInt()));
    }
    producer.join();
    assertThat(received).isEqualTo(IntStream.range(0, count).boxed().toList());
  }
}
