package dev.gannet.objectstore.s3;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.gannet.objectstore.ObjectStore;
import dev.gannet.objectstore.Upload;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import software.amazon.awssdk.core.exception.SdkClientException;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.ChecksumMode;
import software.amazon.awssdk.services.s3.model.EncodingType;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Request;
import software.amazon.awssdk.services.s3.model.MultipartUpload;
import software.amazon.awssdk.services.s3.model.NoSuchUploadException;
import software.amazon.awssdk.services.s3.model.S3Exception;

/** Objects under a prefix of an S3 bucket, which must exist. */
public final class S3ObjectStore implements ObjectStore {
  private static final int PAGE_KEYS = 1_000;

  private final S3Location location;
  private final S3Limits limits;
  private final Requests requests;
  private final RangeReader ranges;

  public S3ObjectStore(S3Location location, S3Access access, S3Limits limits) {
    this.location = location;
    this.limits = limits;
    requests = new Requests(location, access, limits);
    ranges = new RangeReader(location, limits, requests);
  }

  @Override
  public CompletableFuture<byte[]> read(String key, long offset, int length) {
    return ranges.read(key, offset, length);
  }

  @Override
  public CompletableFuture<Optional<byte[]>> readAll(String key) {
    return requests.submit(
        "read object",
        key,
        client -> {
          try (InputStream body =
              client.getObject(
                  get ->
                      get.bucket(location.bucket())
                          .key(location.path(key))
                          .checksumMode(ChecksumMode.ENABLED))) {
            return Optional.of(readChecked(body));
          } catch (S3Exception e) {
            if (Failures.isAbsent(e)) {
              return Optional.empty();
            }
            throw e;
          }
        });
  }

  /** The SDK takes a wrong checksum to be final, though the damage may have been on the way. */
  private static byte[] readChecked(InputStream body) throws IOException {
    try {
      return body.readAllBytes();
    } catch (SdkClientException e) {
      throw new IOException(e.rawMessage(), e);
    }
  }

  @Override
  public Upload create(String key) {
    return new S3Upload(location, requests, limits.partBytes(), key);
  }

  @Override
  public CompletableFuture<List<Entry>> list(String prefix, String after, int limit) {
    ListObjectsV2Request.Builder request =
        ListObjectsV2Request.builder()
            .bucket(location.bucket())
            .prefix(location.prefix() + prefix)
            .encodingType(EncodingType.URL);
    // Not every server takes a start outside the prefix, which is before or after all its keys.
    if (after.startsWith(prefix)) {
      String start = location.prefix() + after;
      request.startAfter(start.isEmpty() ? null : start);
    } else if (Arrays.compareUnsigned(after.getBytes(UTF_8), prefix.getBytes(UTF_8)) > 0) {
      return CompletableFuture.completedFuture(List.of());
    }
    return listPages(prefix, request, limit, new ArrayList<>());
  }

  /** A page may be short, or even empty, and yet not be the last. */
  private CompletableFuture<List<Entry>> listPages(
      String prefix, ListObjectsV2Request.Builder request, int limit, List<Entry> found) {
    if (found.size() >= limit) {
      return CompletableFuture.completedFuture(found);
    }
    ListObjectsV2Request next = request.maxKeys(Math.min(PAGE_KEYS, limit - found.size())).build();
    return requests
        .submit("list objects under", prefix, client -> client.listObjectsV2(next))
        .thenCompose(
            page -> {
              page.contents()
                  .forEach(
                      object ->
                          found.add(
                              new Entry(
                                  object.key().substring(location.prefix().length()),
                                  object.size(),
                                  object.lastModified())));
              return page.isTruncated()
                  ? listPages(
                      prefix,
                      request.continuationToken(requireNonNull(page.nextContinuationToken())),
                      limit,
                      found)
                  : CompletableFuture.completedFuture(found);
            });
  }

  @Override
  public CompletableFuture<Void> delete(String key) {
    return CompletableFuture.allOf(
        requests.submit(
            "delete object",
            key,
            client ->
                client.deleteObject(
                    delete -> delete.bucket(location.bucket()).key(location.path(key)))));
  }

  @Override
  public CompletableFuture<Void> discardUploads(Predicate<String> isAbandoned) {
    String prefix = location.prefix();
    return CompletableFuture.allOf(
        requests.submit(
            "abort the uploads under",
            "",
            client -> {
              for (MultipartUpload upload :
                  client
                      .listMultipartUploadsPaginator(
                          list ->
                              list.bucket(location.bucket())
                                  .prefix(prefix.isEmpty() ? null : prefix))
                      .uploads()) {
                if (isAbandoned.test(upload.key().substring(prefix.length()))) {
                  abort(client, upload);
                }
              }
              return prefix;
            }));
  }

  private void abort(S3Client client, MultipartUpload upload) {
    try {
      client.abortMultipartUpload(
          abort -> abort.bucket(location.bucket()).key(upload.key()).uploadId(upload.uploadId()));
    } catch (NoSuchUploadException ignored) {
      // Somebody else was first.
    }
  }

  @Override
  public void close() {
    requests.close();
  }
}
