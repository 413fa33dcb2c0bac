package dev.gannet.objectstore.s3;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.type.Bytes;
import dev.gannet.objectstore.ObjectStore;
import dev.gannet.objectstore.ObjectStoreContract;
import dev.gannet.objectstore.Upload;
import dev.gannet.testing.Minio;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class S3ObjectStoreTest extends ObjectStoreContract {
  private Bucket bucket;

  @Override
  protected ObjectStore create() {
    bucket = Bucket.create();
    return open(bucket, Minio.SECRET_KEY);
  }

  private static ObjectStore open(Bucket bucket, String secret) {
    return bucket.open(bucket.minio().endpoint(), secret, Bucket.limits(S3Limits.DEFAULT.gather()));
  }

  @Override
  protected List<?> leftovers() throws Exception {
    return bucket.unfinishedUploads("k");
  }

  @Test
  void aLargeObjectGoesInPartsAndIsNeverReplaced() throws Exception {
    byte[] bytes = Bucket.noise(4 * Bucket.PART_BYTES + 1);
    Upload upload = store.create("k");
    for (int at = 0; at < bytes.length; at += 3_000_000) {
      upload.append(Arrays.copyOfRange(bytes, at, Math.min(bytes.length, at + 3_000_000))).join();
    }
    assertThat(leftovers()).hasSize(1);
    assertThat(store.readAll("k").join()).isEmpty();
    upload.finish().join();
    upload.abort();
    assertThat(state(put("k", new byte[Bucket.PART_BYTES + 1]))).isEqualTo(SqlState.DUPLICATE_FILE);
    assertThat(bucket.witnessed("k")).isEqualTo(Bytes.wrap(bytes));
    assertThat(Bytes.wrap(store.readAll("k").join().orElseThrow())).isEqualTo(Bytes.wrap(bytes));
    assertThat(leftovers()).isEmpty();
  }

  @Test
  void abortingFreesTheParts() throws Exception {
    Upload upload = store.create("k");
    upload.append(new byte[3 * Bucket.PART_BYTES + 1]).join();
    assertThat(leftovers()).hasSize(1);
    upload.abort();
    store.close();
    assertThat(leftovers()).isEmpty();
  }

  @Test
  void listsManyPagesAndNothingBesideItsPrefix() throws Exception {
    List<String> all = IntStream.range(0, 1_010).mapToObj("t/%04d"::formatted).toList();
    all.stream().map(key -> put(key, "")).toList().forEach(CompletableFuture::join);
    bucket.plant("some/prefix2/t/x", new byte[1]);
    assertThat(keys("", "", Integer.MAX_VALUE)).isEqualTo(all);
    assertThat(keys("t/", "t/0002", 1_005)).isEqualTo(all.subList(3, 1_008));
  }

  @Test
  void aMissingBucketIsNotAnEmptyOne() {
    try (ObjectStore lost = open(new Bucket(bucket.minio(), "absent"), Minio.SECRET_KEY)) {
      assertThat(SqlError.from(catchThrowable(lost.readAll("k")::join)))
          .hasMessageContainingAll(
              "could not read object \"s3://absent/some/prefix/k\"", "NoSuchBucket");
      assertThat(SqlError.from(catchThrowable(lost.create("k").finish()::join)))
          .hasMessageContaining("NoSuchBucket");
    }
  }

  @Test
  void aWrongSecretIsRefusedAndNotRepeated() {
    try (ObjectStore stranger = open(bucket, "hush-hush")) {
      SqlError error = SqlError.from(catchThrowable(stranger.readAll("k")::join));
      assertThat(error.state()).isEqualTo(SqlState.INSUFFICIENT_PRIVILEGE);
      assertThat(error)
          .hasMessageContaining("SignatureDoesNotMatch")
          .hasMessageNotContaining("hush");
    }
    assertThatThrownBy(() -> S3Access.parseEndpoint("http://key:hush@127.0.0.1"))
        .hasMessageNotContaining("hush");
  }
}
