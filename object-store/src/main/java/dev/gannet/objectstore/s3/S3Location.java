package dev.gannet.objectstore.s3;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.objectstore.ObjectKeys;
import dev.gannet.objectstore.ObjectStore;
import dev.gannet.objectstore.StoreLocation;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A bucket, or the part of one under a prefix.
 *
 * @param prefix empty, or ending in a slash
 */
public record S3Location(String bucket, String prefix) implements StoreLocation {
  private static final Pattern URL =
      Pattern.compile("s3://([a-z0-9][a-z0-9.-]{1,61}[a-z0-9])(?:/([^?#]*?)/?)?");

  /**
   * Reads {@code s3://bucket/prefix}. An error does not repeat the text, which may hold a secret.
   */
  public static S3Location parse(String url) {
    Matcher parts = URL.matcher(url);
    if (!parts.matches()) {
      throw SqlError.of(
          SqlState.INVALID_PARAMETER_VALUE,
          "an S3 URL must look like s3://bucket/prefix, with keys and endpoint in AWS_ variables");
    }
    String path = parts.group(2);
    return new S3Location(
        parts.group(1), path == null || path.isEmpty() ? "" : ObjectKeys.checked(path) + "/");
  }

  @Override
  public ObjectStore open() {
    return new S3ObjectStore(this, S3Access.fromEnvironment(), S3Limits.DEFAULT);
  }

  @Override
  public boolean isRemote() {
    return true;
  }

  /** An object's key in the bucket. */
  String path(String key) {
    return prefix + ObjectKeys.checked(key);
  }

  @Override
  public String toString() {
    return "s3://" + bucket + "/" + prefix;
  }
}
