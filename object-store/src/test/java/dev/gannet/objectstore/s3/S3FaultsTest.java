package dev.gannet.objectstore.s3;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.type.Bytes;
import dev.gannet.objectstore.ObjectStore;
import dev.gannet.objectstore.Upload;
import dev.gannet.objectstore.s3.FaultyProxy.Fault;
import dev.gannet.testing.Minio;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What goes over the wire, and what happens when that goes wrong. */
class S3FaultsTest {
  private static final byte[] SMALL = Bucket.noise(200_000);
  private static final byte[] LARGE = Bucket.noise(Bucket.PART_BYTES + 9);
  private static final String COMPLETE = "POST \\S*uploadId";

  private Bucket bucket;
  @AutoClose private FaultyProxy proxy;
  @AutoClose private ObjectStore store;

  @BeforeEach
  void open() throws Exception {
    bucket = Bucket.create();
    bucket.plant(Bucket.PREFIX + "old", SMALL);
    proxy = new FaultyProxy(bucket.minio().endpoint());
    store = open(Bucket.limits(Duration.ZERO));
  }

  private ObjectStore open(S3Limits limits) {
    return bucket.open(proxy.endpoint(), Minio.SECRET_KEY, limits);
  }

  private ObjectStore openImpatient() {
    Duration brief = Duration.ofMillis(300);
    return open(
        new S3Limits(
            Duration.ZERO, 0, 50_000, Bucket.PART_BYTES, brief, brief.multipliedBy(2), brief));
  }

  private static CompletableFuture<Void> put(ObjectStore store, String key, byte[] bytes) {
    Upload upload = store.create(key);
    return upload.append(bytes).thenCompose(_ -> upload.finish());
  }

  private static SqlError failure(CompletableFuture<?> future) {
    return SqlError.from(catchThrowable(future::join));
  }

  @Test
  void neighboursShareARequestAndLargeReadsAreSplit() {
    try (ObjectStore gathering = open(Bucket.limits(Duration.ofSeconds(1)))) {
      Stream.of(
              gathering.read("old", 600, 100),
              gathering.read("old", 0, 100),
              gathering.read("old", 50, 100),
              gathering.read("old", 5_000, 10),
              gathering.read("old", 80_000, 110_000))
          .forEach(CompletableFuture::join);
    }
    assertThat(proxy.requests)
        .map(head -> head.replaceAll("(?s).*bytes=(\\S+).*", "$1"))
        .containsExactlyInAnyOrder(
            "0-699", "5000-5009", "80000-129999", "130000-179999", "180000-189999");
  }

  @ParameterizedTest
  @EnumSource(names = {"INTERNAL_ERROR", "SLOW_DOWN", "RESET", "LOST_REPLY", "HALF_A_BODY"})
  void readsOutlast(Fault fault) {
    proxy.plan("GET", fault, fault);
    assertThat(store.read("old", 7, 120_000).join())
        .isEqualTo(Arrays.copyOfRange(SMALL, 7, 120_007));
    proxy.plan("GET", fault, fault);
    assertThat(store.readAll("old").join().orElseThrow()).isEqualTo(SMALL);
    proxy.plan("GET", fault, fault);
    assertThat(store.list("", "", 9).join()).map(ObjectStore.Entry::key).containsExactly("old");
    assertThat(proxy.hasPlans()).isFalse();
  }

  @ParameterizedTest
  @EnumSource(names = {"INTERNAL_ERROR", "SLOW_DOWN", "RESET", "LOST_REPLY", "DAMAGED_REQUEST"})
  void writesOutlast(Fault fault) throws Exception {
    proxy.plan("PUT", fault);
    put(store, "small", SMALL).join();
    proxy.plan("PUT", fault, fault);
    put(store, "large", LARGE).join();
    assertThat(proxy.hasPlans()).isFalse();
    assertThat(bucket.witnessed("small")).isEqualTo(Bytes.wrap(SMALL));
    assertThat(bucket.witnessed("large")).isEqualTo(Bytes.wrap(LARGE));
    assertThat(proxy.requests)
        .filteredOn(head -> head.startsWith("PUT"))
        .allMatch(head -> head.contains("x-amz-checksum-crc32c:"));
  }

  @ParameterizedTest
  @EnumSource(names = {"INTERNAL_ERROR", "ERROR_INSIDE_200", "LOST_REPLY", "HALF_A_BODY"})
  void completionOutlasts(Fault fault) throws Exception {
    proxy.plan(COMPLETE, fault);
    put(store, "k", LARGE).join();
    assertThat(proxy.hasPlans()).isFalse();
    assertThat(bucket.witnessed("k")).isEqualTo(Bytes.wrap(LARGE));
  }

  @Test
  void aRivalsObjectIsADuplicateEvenAfterALostReply() {
    proxy.plan("PUT", Fault.LOST_REPLY);
    assertThat(failure(put(store, "old", SMALL)).state()).isEqualTo(SqlState.DUPLICATE_FILE);
  }

  @Test
  void aWholeObjectThatArrivesDamagedIsReadAgain() {
    put(store, "k", SMALL).join();
    proxy.plan("GET", Fault.DAMAGED_REPLY);
    assertThat(store.readAll("k").join().orElseThrow()).isEqualTo(SMALL);
    assertThat(proxy.hasPlans()).isFalse();
  }

  @Test
  void aPartThatFailsLeavesNoObjectAndNoParts() throws Exception {
    proxy.plan("PUT \\S*partNumber=1", Fault.STORAGE_FULL);
    assertThat(failure(put(store, "k", LARGE)).state()).isEqualTo(SqlState.DISK_FULL);
    assertThat(store.readAll("k").join()).isEmpty();
    assertThat(bucket.unfinishedUploads("k")).isEmpty();
  }

  @ParameterizedTest
  @EnumSource(names = {"SLOW_DOWN", "RESET", "SILENCE", "TRICKLE"})
  void anOutageEndsInAnErrorAndNeedsNoRepair(Fault fault) {
    try (ObjectStore impatient = openImpatient()) {
      proxy.otherwise = fault;
      SqlError error = failure(impatient.read("old", 0, 40_000));
      assertThat(error.state()).isEqualTo(SqlState.IO_ERROR);
      assertThat(error)
          .hasMessageStartingWith(
              "could not read object \"s3://%s/some/prefix/old\": ", bucket.name());
      proxy.otherwise = Fault.NONE;
      assertThat(impatient.read("old", 0, 1).join()).containsExactly(SMALL[0]);
    }
  }

  @Test
  void aLongQueueDoesNotWaitOutAnOutageOneByOne() {
    proxy.otherwise = Fault.SILENCE;
    try (ObjectStore impatient = openImpatient()) {
      var reads =
          IntStream.range(0, 20 * Requests.THREADS)
              .mapToObj(i -> impatient.readAll("k" + i))
              .toList();
      assertThat(reads).allMatch(read -> failure(read).state() == SqlState.IO_ERROR);
      assertThat(proxy.requests).hasSizeLessThan(reads.size() / 2);
    }
  }
}
