package dev.gannet.objectstore.s3;

import dev.gannet.core.type.Bytes;
import dev.gannet.testing.Minio;
import io.minio.GetObjectArgs;
import io.minio.PutObjectArgs;
import io.minio.errors.MinioException;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;

/** A bucket in MinIO, and what MinIO's own client sees under the prefix that the tests use. */
record Bucket(Minio minio, String name) {
  static final int PART_BYTES = 5 << 20;
  static final String PREFIX = "some/prefix/";

  static Bucket create() {
    return new Bucket(Minio.shared(), Minio.shared().newBucket());
  }

  static S3Limits limits(Duration gather) {
    S3Limits usual = S3Limits.DEFAULT;
    return new S3Limits(
        gather, 1_000, 50_000, PART_BYTES, usual.silence(), usual.attempt(), usual.patience());
  }

  static byte[] noise(int length) {
    byte[] bytes = new byte[length];
    new Random(length).nextBytes(bytes);
    return bytes;
  }

  S3ObjectStore open(URI endpoint, String secret, S3Limits limits) {
    return new S3ObjectStore(
        S3Location.parse("s3://" + name + "/" + PREFIX), access(endpoint, secret), limits);
  }

  Bytes witnessed(String key) throws IOException, MinioException {
    try (InputStream in =
        minio
            .witness()
            .getObject(GetObjectArgs.builder().bucket(name).object(PREFIX + key).build())) {
      return Bytes.wrap(in.readAllBytes());
    }
  }

  void plant(String path, byte[] bytes) throws MinioException {
    minio
        .witness()
        .putObject(
            PutObjectArgs.builder().bucket(name).object(path).data(bytes, bytes.length).build());
  }

  /** MinIO lists them only by their exact key, in a reply that its own client cannot parse. */
  List<?> unfinishedUploads(String key) {
    try (S3Client client = access(minio.endpoint(), Minio.SECRET_KEY).connect(S3Limits.DEFAULT)) {
      return client.listMultipartUploads(list -> list.bucket(name).prefix(PREFIX + key)).uploads();
    }
  }

  private static S3Access access(URI endpoint, String secret) {
    var credentials =
        StaticCredentialsProvider.create(AwsBasicCredentials.create(Minio.ACCESS_KEY, secret));
    return new S3Access(Optional.of(endpoint), Region.of(Minio.REGION), credentials);
  }
}
