package dev.gannet.objectstore.s3;

import com.google.common.base.Throwables;
import dev.gannet.core.error.SqlState;
import java.io.IOException;
import java.util.Objects;
import java.util.Set;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.core.exception.ApiCallAttemptTimeoutException;
import software.amazon.awssdk.core.exception.SdkException;

/** Tells what the SDK's failures mean. */
final class Failures {
  static final int FORBIDDEN = 403;
  static final int NOT_FOUND = 404;
  static final int CONFLICT = 409;
  static final int PRECONDITION_FAILED = 412;
  static final int RANGE_NOT_SATISFIABLE = 416;

  private static final Set<Integer> PASSING_STATUSES =
      Set.of(408, CONFLICT, 429, 500, 502, 503, 504);

  /** These come with status 400, or in the body of a 200 that completes an upload. */
  private static final Set<String> PASSING_CODES =
      Set.of(
          "InternalError",
          "SlowDown",
          "RequestTimeout",
          "IncompleteBody",
          "BadDigest",
          "XAmzContentChecksumMismatch",
          "XAmzContentSHA256Mismatch");

  private static final Set<String> FULL_CODES =
      Set.of("XMinioStorageFull", "XMinioAdminBucketQuotaExceeded", "QuotaExceeded");

  private Failures() {}

  /** Whether another attempt may succeed. */
  static boolean mayPass(Exception failure) {
    if (failure instanceof AwsServiceException reply) {
      return PASSING_STATUSES.contains(reply.statusCode()) || PASSING_CODES.contains(code(reply));
    }
    return Throwables.getCausalChain(failure).stream()
        .anyMatch(
            cause ->
                cause instanceof IOException
                    || cause instanceof ApiCallAttemptTimeoutException
                    || (cause instanceof SdkException sdk && sdk.retryable()));
  }

  /** Whether the bucket is there and the object is not. */
  static boolean isAbsent(AwsServiceException reply) {
    return reply.statusCode() == NOT_FOUND && code(reply).equals("NoSuchKey");
  }

  static SqlState state(Exception failure) {
    if (!(failure instanceof AwsServiceException reply)) {
      return SqlState.IO_ERROR;
    } else if (FULL_CODES.contains(code(reply))) {
      return SqlState.DISK_FULL;
    } else if (isAbsent(reply)) {
      return SqlState.UNDEFINED_FILE;
    }
    return reply.statusCode() == FORBIDDEN ? SqlState.INSUFFICIENT_PRIVILEGE : SqlState.IO_ERROR;
  }

  static String reason(Exception failure) {
    if (failure instanceof AwsServiceException reply && reply.awsErrorDetails() != null) {
      String message =
          Objects.requireNonNullElse(reply.awsErrorDetails().errorMessage(), "the server refused");
      return "%s (%s)".formatted(message, (reply.statusCode() + " " + code(reply)).strip());
    }
    String message = failure instanceof SdkException sdk ? sdk.rawMessage() : failure.getMessage();
    return Objects.requireNonNullElse(message, failure.toString());
  }

  private static String code(AwsServiceException reply) {
    return reply.awsErrorDetails() == null
        ? ""
        : Objects.requireNonNullElse(reply.awsErrorDetails().errorCode(), "");
  }
}
