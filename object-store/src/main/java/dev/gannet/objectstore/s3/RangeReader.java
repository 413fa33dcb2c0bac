package dev.gannet.objectstore.s3;

import static java.util.Objects.requireNonNull;

import dev.gannet.core.error.SqlState;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.GetObjectResponse;
import software.amazon.awssdk.services.s3.model.S3Exception;

/**
 * Turns reads into GET requests of a good size. Reads of one object gather for a moment; large ones
 * are cut into pieces, and pieces that lie close together share a request.
 */
final class RangeReader {
  private static final String VERB = "read object";
  private static final Pattern CONTENT_RANGE = Pattern.compile("bytes (\\d+)-\\d+/(\\d+)");

  /** The part of a read from {@code start} up to {@code end} of the object. */
  private record Piece(Read read, long start, long end) {}

  /** What a request gave: fewer bytes than it asked for if the object ends first. */
  private record Reply(long start, byte[] bytes, long objectBytes) {}

  private final S3Location location;
  private final S3Limits limits;
  private final Requests requests;
  private final java.util.concurrent.Executor afterGathering;
  private final Map<String, List<Piece>> gathering = new ConcurrentHashMap<>();

  RangeReader(S3Location location, S3Limits limits, Requests requests) {
    this.location = location;
    this.limits = limits;
    this.requests = requests;
    afterGathering =
        CompletableFuture.delayedExecutor(
            limits.gather().toNanos(), TimeUnit.NANOSECONDS, Runnable::run);
  }

  CompletableFuture<byte[]> read(String key, long offset, int length) {
    if (offset < 0 || length < 0 || offset > Long.MAX_VALUE - length - 1) {
      return CompletableFuture.failedFuture(
          requests.error(
              SqlState.DATA_CORRUPTED,
              VERB,
              key,
              "no object has " + length + " bytes at " + offset));
    }
    Read read = new Read(key, offset, length);
    gathering.compute(
        key,
        (_, waiting) -> {
          List<Piece> pieces = waiting == null ? new ArrayList<>() : waiting;
          long start = offset;
          do {
            long end = start + Math.min(offset + length - start, limits.rangeBytes());
            pieces.add(new Piece(read, start, end));
            start = end;
          } while (start < offset + length);
          if (waiting == null) {
            afterGathering.execute(() -> send(key));
          }
          return pieces;
        });
    return read.result;
  }

  private void send(String key) {
    List<Piece> pieces = requireNonNull(gathering.remove(key));
    pieces.sort(Comparator.comparingLong(Piece::start));
    for (int first = 0; first < pieces.size(); ) {
      long start = pieces.get(first).start();
      long end = pieces.get(first).end();
      int next = first + 1;
      for (; next < pieces.size() && fits(pieces.get(next), start, end); next++) {
        end = Math.max(end, pieces.get(next).end());
      }
      request(key, start, end, pieces.subList(first, next));
      first = next;
    }
  }

  private boolean fits(Piece piece, long start, long end) {
    return piece.start() - end <= limits.gapBytes() && piece.end() - start <= limits.rangeBytes();
  }

  private void request(String key, long start, long end, List<Piece> pieces) {
    var _ =
        requests
            .submit(VERB, key, client -> get(client, location.path(key), start, end))
            .thenAccept(reply -> pieces.forEach(piece -> piece.read().fill(piece, reply)))
            .exceptionally(
                failure -> {
                  pieces.forEach(piece -> piece.read().result.completeExceptionally(failure));
                  return null;
                });
  }

  private Reply get(S3Client client, String path, long start, long end) {
    // HTTP has no empty range.
    long length = Math.max(1, end - start);
    String range = "bytes=" + start + "-" + (start + length - 1);
    try {
      return client.getObject(
          get -> get.bucket(location.bucket()).key(path).range(range),
          (response, body) -> receive(response, body, start, length));
    } catch (S3Exception e) {
      if (e.statusCode() != Failures.RANGE_NOT_SATISFIABLE) {
        throw e;
      }
      return new Reply(
          start,
          new byte[0],
          client.headObject(head -> head.bucket(location.bucket()).key(path)).contentLength());
    }
  }

  private static Reply receive(
      GetObjectResponse response, InputStream body, long start, long length) throws IOException {
    Matcher range = CONTENT_RANGE.matcher(String.valueOf(response.contentRange()));
    if (!range.matches() || Long.parseLong(range.group(1)) != start) {
      throw new IOException("the server did not send the range that was asked for");
    }
    long objectBytes = Long.parseLong(range.group(2));
    byte[] bytes = new byte[Math.clamp(objectBytes - start, 0, (int) length)];
    if (body.readNBytes(bytes, 0, bytes.length) < bytes.length) {
      throw new IOException("the reply ended early");
    }
    return new Reply(start, bytes, objectBytes);
  }

  /** One caller's range, whose pieces arrive in any order. */
  private final class Read {
    final CompletableFuture<byte[]> result = new CompletableFuture<>();
    private final String key;
    private final long offset;
    private final int length;
    private byte @Nullable [] bytes;
    private int filled;

    Read(String key, long offset, int length) {
      this.key = key;
      this.offset = offset;
      this.length = length;
    }

    /** A read that goes past the end fails alone, whoever shared its request. */
    void fill(Piece piece, Reply reply) {
      if (offset + length > reply.objectBytes()) {
        result.completeExceptionally(
            requests.error(
                SqlState.DATA_CORRUPTED,
                VERB,
                key,
                "it has "
                    + reply.objectBytes()
                    + " bytes, but "
                    + length
                    + " were expected at "
                    + offset));
      } else if (reply.start() == offset
          && reply.bytes().length == length
          && piece.end() - piece.start() == length) {
        result.complete(reply.bytes());
      } else {
        copy(piece, reply).ifPresent(result::complete);
      }
    }

    /** Gives the bytes once all are there. */
    private synchronized Optional<byte[]> copy(Piece piece, Reply reply) {
      if (bytes == null) {
        bytes = new byte[length];
      }
      int count = (int) (piece.end() - piece.start());
      System.arraycopy(
          reply.bytes(),
          (int) (piece.start() - reply.start()),
          bytes,
          (int) (piece.start() - offset),
          count);
      filled += count;
      return filled == length ? Optional.of(bytes) : Optional.empty();
    }
  }
}
