package dev.gannet.resources.admission;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gannet.core.control.NodeId;
import dev.gannet.metadata.cluster.ResourceQueue;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class AdmissionTest {
  private static final NodeId A = new NodeId("a");
  private static final NodeId B = new NodeId("b");
  private static final long SEGMENT = 256 << 20;
  private static final ResourceQueue.Bound NONE = ResourceQueue.Bound.NONE;
  private static final Capacity EIGHT = new Capacity(8, 8, 40 * SEGMENT);
  private static final QueueLimits TWO_AT_ONCE = limits(2, 1, NONE, NONE);

  private Capacity capacity = EIGHT;
  private Admission admission = new Admission(_ -> capacity, Set.of());

  private static QueueLimits limits(
      int statements, double ceiling, ResourceQueue.Bound upper, ResourceQueue.Bound lower) {
    return new QueueLimits(1, "q", statements, ceiling, ceiling, SEGMENT, upper, lower);
  }

  private static Claim claim(NodeId coordinator, long number) {
    return new Claim(coordinator, number, "w", TWO_AT_ONCE, 3, false);
  }

  @Test
  void admitsInOrderAsPlacesAreFreed() {
    assertThat(admission.admit(claim(A, 1))).isCompletedWithValue(Optional.of(3));
    assertThat(admission.admit(claim(B, 1))).isDone();
    CompletableFuture<Optional<Integer>> third = admission.admit(claim(A, 2));
    CompletableFuture<Optional<Integer>> fourth = admission.admit(claim(B, 2));
    assertThat(admission.knownLoads()).contains(List.of(new QueueLoad("w", 1, 2, 2, 6, 2)));
    admission.release(B, 1);
    admission.release(B, 1);
    assertThat(third).isDone();
    assertThat(fourth).isNotDone();
    assertThat(admission.admit(new Claim(A, 3, "w", TWO_AT_ONCE, 1, true))).as("nested").isDone();
    assertThat(admission.admit(new Claim(A, 4, "elsewhere", TWO_AT_ONCE, 1, false))).isDone();
  }

  @Test
  void aRepeatedClaimCountsOnce() {
    assertThat(admission.admit(claim(A, 1))).isDone();
    assertThat(admission.admit(claim(A, 1))).isCompletedWithValue(Optional.of(3));
    assertThat(admission.admit(claim(A, 2))).isDone();
  }

  @Test
  void waitsForExecutors() {
    capacity = Capacity.NONE;
    CompletableFuture<Optional<Integer>> waiting = admission.admit(claim(A, 1));
    assertThat(waiting).isNotDone();
    capacity = new Capacity(1, 1, SEGMENT);
    admission.review(_ -> true);
    assertThat(waiting).isCompletedWithValue(Optional.of(1));
  }

  @Test
  void aNewManagerLearnsWhatIsRunningBeforeItAdmits() {
    admission = new Admission(_ -> capacity, Set.of(A, B));
    CompletableFuture<Optional<Integer>> waiting = admission.admit(claim(B, 1));
    admission.report(new ClaimReport(B, 1, List.of(), List.of(1L)));
    assertThat(waiting).isNotDone();
    admission.report(
        new ClaimReport(
            A,
            2,
            List.of(new ClaimReport.Held(claim(A, 1), 3), new ClaimReport.Held(claim(A, 2), 3)),
            List.of()));
    assertThat(waiting).isNotDone();
    // The release of the second was lost.
    admission.report(
        new ClaimReport(A, 2, List.of(new ClaimReport.Held(claim(A, 1), 3)), List.of()));
    assertThat(waiting).isDone();
  }

  @Test
  void aDeadCoordinatorsPlacesAreFreed() {
    assertThat(List.of(admission.admit(claim(A, 1)), admission.admit(claim(A, 2))))
        .allMatch(CompletableFuture::isDone);
    CompletableFuture<Optional<Integer>> own = admission.admit(claim(A, 3));
    CompletableFuture<Optional<Integer>> other = admission.admit(claim(B, 1));
    admission.review(B::equals);
    assertThat(own).isCompletedWithValue(Optional.empty());
    assertThat(other).isCompletedWithValue(Optional.of(3));
  }

  @Test
  void boundsWidenAndNarrowAStatement() {
    ResourceQueue.Bound half = new ResourceQueue.Bound(ResourceQueue.OFF, 0.5);
    assertThat(limits(9, 1, half, NONE).allow(8, EIGHT, 0, 0)).isEqualTo(4);
    assertThat(limits(9, 1, new ResourceQueue.Bound(2, 0.5), NONE).allow(8, EIGHT, 0, 0))
        .isEqualTo(2);
    assertThat(limits(9, 1, NONE, half).allow(1, EIGHT, 0, 0)).isEqualTo(4);
    assertThat(
            limits(9, 1, NONE, new ResourceQueue.Bound(99, ResourceQueue.OFF))
                .allow(1, EIGHT, 0, 0))
        .isEqualTo(8);
  }

  @Test
  void aShareLimitsSegments() {
    QueueLimits tenth = limits(9, 0.1, NONE, NONE);
    assertThat(tenth.allow(8, EIGHT, 0, 0)).isEqualTo(2);
    assertThat(tenth.allow(8, EIGHT, 2, 3)).isEqualTo(1);
    assertThat(tenth.allow(8, EIGHT, 3, 4)).isZero();
    assertThat(limits(9, 0.001, NONE, NONE).allow(8, EIGHT, 0, 0))
        .as("a lone statement always runs")
        .isEqualTo(1);
  }
}
