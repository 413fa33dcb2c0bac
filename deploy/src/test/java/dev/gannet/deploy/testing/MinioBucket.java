package dev.gannet.deploy.testing;

import dev.gannet.objectstore.ObjectStore;
import dev.gannet.objectstore.StoreLocation;
import dev.gannet.objectstore.s3.S3Access;
import dev.gannet.objectstore.s3.S3Limits;
import dev.gannet.objectstore.s3.S3Location;
import dev.gannet.objectstore.s3.S3ObjectStore;
import dev.gannet.testing.Minio;
import java.util.Optional;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.regions.Region;

/** A new bucket for a warehouse in the test's process, which takes nothing from the environment. */
public final class MinioBucket implements StoreLocation {
  private final Minio minio = Minio.shared();
  private final S3Location location = new S3Location(minio.newBucket(), "");

  @Override
  public ObjectStore open() {
    var keys =
        StaticCredentialsProvider.create(
            AwsBasicCredentials.create(Minio.ACCESS_KEY, Minio.SECRET_KEY));
    return new S3ObjectStore(
        location,
        new S3Access(Optional.of(minio.endpoint()), Region.of(Minio.REGION), keys),
        S3Limits.DEFAULT);
  }

  @Override
  public boolean isRemote() {
    return true;
  }
}
