package dev.gannet.objectstore.s3;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.objectstore.Upload;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import software.amazon.awssdk.awscore.AwsRequestOverrideConfiguration;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.ChecksumAlgorithm;
import software.amazon.awssdk.services.s3.model.CompletedPart;
import software.amazon.awssdk.services.s3.model.NoSuchKeyException;
import software.amazon.awssdk.services.s3.model.S3Exception;

/**
 * One PUT for an object of up to one part, and a multipart upload for a larger one. Either creates
 * the object only if its key is free. The object carries a random token, so that an attempt which
 * finds the key taken can tell an earlier attempt, whose reply was lost, from a rival.
 */
final class S3Upload implements Upload {
  private static final Logger LOG = LoggerFactory.getLogger(S3Upload.class);
  private static final String VERB = "write object";
  private static final String TOKEN = "gannet-upload";
  private static final int PARTS_IN_FLIGHT = 3;
  private static final int MAX_PARTS = 10_000;

  /**
   * An upload that has been completed is no longer found, so that too may mean that its key is
   * taken.
   */
  private static final Set<Integer> TAKEN =
      Set.of(Failures.PRECONDITION_FAILED, Failures.CONFLICT, Failures.NOT_FOUND);

  /** After a 412, MinIO breaks the connection, which must then not go back to the pool. */
  private static final AwsRequestOverrideConfiguration OWN_CONNECTION =
      AwsRequestOverrideConfiguration.builder().putHeader("Connection", "close").build();

  private final S3Location location;
  private final Requests requests;
  private final int partBytes;
  private final String key;
  private final String token = UUID.randomUUID().toString();
  private final List<CompletableFuture<CompletedPart>> parts = new ArrayList<>();
  private Part filling = new Part();
  private @Nullable CompletableFuture<String> uploadId;
  private boolean over;
  private volatile boolean aborted;

  S3Upload(S3Location location, Requests requests, int partBytes, String key) {
    this.location = location;
    this.requests = requests;
    this.partBytes = partBytes;
    this.key = key;
  }

  /** Completes when the upload holds no more than the part it is filling and those in flight. */
  @Override
  public synchronized CompletableFuture<Void> append(byte[] bytes) {
    if (over) {
      return CompletableFuture.failedFuture(overError());
    }
    for (int done = 0; done < bytes.length; ) {
      if (filling.length() == partBytes) {
        sendPart();
      }
      int count = Math.min(bytes.length - done, partBytes - filling.length());
      filling.add(bytes, done, count);
      done += count;
    }
    CompletableFuture<Void> room =
        parts.size() < PARTS_IN_FLIGHT
            ? CompletableFuture.completedFuture(null)
            : CompletableFuture.allOf(parts.get(parts.size() - PARTS_IN_FLIGHT));
    return room.whenComplete(
        (_, failure) -> {
          if (failure != null) {
            abort();
          }
        });
  }

  private void sendPart() {
    if (uploadId == null) {
      uploadId =
          submit(
              client ->
                  client
                      .createMultipartUpload(
                          create ->
                              create
                                  .bucket(location.bucket())
                                  .key(location.path(key))
                                  .metadata(Map.of(TOKEN, token))
                                  .checksumAlgorithm(ChecksumAlgorithm.CRC32_C))
                      .uploadId());
    }
    CompletableFuture<String> id = uploadId;
    Part part = takeFilling();
    int number = parts.size() + 1;
    CompletableFuture<?> turn =
        number > PARTS_IN_FLIGHT ? parts.get(number - 1 - PARTS_IN_FLIGHT) : id;
    parts.add(turn.thenCompose(_ -> submit(client -> putPart(client, id.join(), number, part))));
  }

  private Part takeFilling() {
    Part part = filling;
    filling = new Part();
    return part;
  }

  private CompletedPart putPart(S3Client client, String id, int number, Part part) {
    if (number > MAX_PARTS) {
      throw requests.error(
          SqlState.PROGRAM_LIMIT_EXCEEDED,
          VERB,
          key,
          "it has more than " + (long) MAX_PARTS * partBytes + " bytes");
    }
    String tag =
        client
            .uploadPart(
                put ->
                    put.bucket(location.bucket())
                        .key(location.path(key))
                        .uploadId(id)
                        .partNumber(number)
                        .checksumCRC32C(part.checksum()),
                part.body())
            .eTag();
    return CompletedPart.builder()
        .partNumber(number)
        .eTag(tag)
        .checksumCRC32C(part.checksum())
        .build();
  }

  @Override
  public synchronized CompletableFuture<Void> finish() {
    if (over) {
      return CompletableFuture.failedFuture(overError());
    }
    over = true;
    CompletableFuture<String> id = uploadId;
    if (id == null) {
      Part whole = takeFilling();
      return createOnce(client -> put(client, whole));
    }
    sendPart();
    return allParts()
        .thenCompose(_ -> createOnce(client -> complete(client, id.join())))
        .exceptionallyCompose(
            failure -> discard(id).thenCompose(_ -> CompletableFuture.failedFuture(failure)));
  }

  private void put(S3Client client, Part whole) {
    client.putObject(
        put ->
            put.bucket(location.bucket())
                .key(location.path(key))
                .ifNoneMatch("*")
                .metadata(Map.of(TOKEN, token))
                .checksumCRC32C(whole.checksum())
                .overrideConfiguration(OWN_CONNECTION),
        whole.body());
  }

  private void complete(S3Client client, String id) {
    List<CompletedPart> all = parts.stream().map(CompletableFuture::join).toList();
    client.completeMultipartUpload(
        complete ->
            complete
                .bucket(location.bucket())
                .key(location.path(key))
                .uploadId(id)
                .ifNoneMatch("*")
                .multipartUpload(upload -> upload.parts(all))
                .overrideConfiguration(OWN_CONNECTION));
  }

  /**
   * A retry looks before it sends: a server that refuses a body may hang up before it has all
   * arrived, and then its refusal is never heard.
   */
  private CompletableFuture<Void> createOnce(Consumer<S3Client> create) {
    AtomicBoolean tried = new AtomicBoolean();
    return CompletableFuture.allOf(
        submit(
            client -> {
              if (tried.getAndSet(true) && isCreated(client)) {
                return key;
              }
              try {
                create.accept(client);
              } catch (S3Exception refusal) {
                if (!TAKEN.contains(refusal.statusCode()) || !isCreated(client)) {
                  throw refusal;
                }
              }
              return key;
            }));
  }

  /** Whether this upload's object exists. It fails if another has the key. */
  private boolean isCreated(S3Client client) {
    String owner;
    try {
      owner =
          client
              .headObject(head -> head.bucket(location.bucket()).key(location.path(key)))
              .metadata()
              .get(TOKEN);
    } catch (NoSuchKeyException absent) {
      return false;
    }
    if (!token.equals(owner)) {
      throw requests.error(SqlState.DUPLICATE_FILE, VERB, key, "it exists");
    }
    return true;
  }

  @Override
  public synchronized void abort() {
    aborted = true;
    filling = new Part();
    if (!over && uploadId != null) {
      var _ = discard(uploadId);
    }
    over = true;
  }

  /** Frees the parts, once none is on its way. It never fails. */
  private CompletableFuture<?> discard(CompletableFuture<String> id) {
    return allParts()
        .exceptionally(_ -> null)
        .thenCompose(_ -> id)
        .thenCompose(
            started ->
                requests.submit(
                    "abort the upload of",
                    key,
                    client ->
                        client.abortMultipartUpload(
                            abort ->
                                abort
                                    .bucket(location.bucket())
                                    .key(location.path(key))
                                    .uploadId(started))))
        .handle(
            (_, failure) -> {
              if (failure != null && !id.isCompletedExceptionally()) {
                LOG.warn("{}", SqlError.from(failure).getMessage());
              }
              return key;
            });
  }

  private CompletableFuture<Void> allParts() {
    return CompletableFuture.allOf(parts.toArray(CompletableFuture<?>[]::new));
  }

  private <T> CompletableFuture<T> submit(Requests.Call<T> call) {
    return requests.submit(
        VERB,
        key,
        client -> {
          if (aborted) {
            throw overError();
          }
          return call.attempt(client);
        });
  }

  private SqlError overError() {
    return parts.stream()
        .filter(CompletableFuture::isCompletedExceptionally)
        .findFirst()
        .map(part -> SqlError.from(part.exceptionNow()))
        .orElseGet(
            () ->
                requests.error(
                    SqlState.IO_ERROR,
                    VERB,
                    key,
                    aborted ? "the upload was aborted" : "the upload is finished"));
  }
}
