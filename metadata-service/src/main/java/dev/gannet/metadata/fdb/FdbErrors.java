package dev.gannet.metadata.fdb;

import com.apple.foundationdb.FDBException;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.metadata.kv.KeyValueStore;
import dev.gannet.metadata.kv.RetryableFailure;
import dev.gannet.metadata.kv.RetryableFailure.Reason;
import java.util.Set;

/**
 * Sorts FoundationDB's errors into those to retry, those that may hide a commit, and final ones.
 */
final class FdbErrors {
  static final int TRANSACTION_TOO_OLD = 1007;
  private static final int NOT_COMMITTED = 1020;
  private static final int ACCESSED_UNREADABLE = 1036;
  private static final int TRANSACTION_TOO_LARGE = 2101;
  private static final int KEY_TOO_LARGE = 2102;
  private static final int VALUE_TOO_LARGE = 2103;

  /** Errors from here up are the client library's own, about a call that it will not send. */
  private static final int FIRST_CLIENT_ERROR = 2000;

  /** A future version, a process behind, a locked database, busy proxies, and throttling. */
  private static final Set<Integer> REFUSED = Set.of(1009, 1037, 1038, 1042, 1051, 1078, 1213);

  /** An unknown result, a cancellation, a time-out, and a cluster whose version changed. */
  private static final Set<Integer> INTERRUPTED = Set.of(1021, 1025, 1031, 1039);

  private FdbErrors() {}

  /** A commit counts as failed only on an error that is known to mean so. */
  static RuntimeException translate(FDBException failure, boolean committing, String store) {
    int code = failure.getCode();
    String reason = "%s: %s (%d)".formatted(store, failure.getMessage(), code);
    return switch (code) {
      case TRANSACTION_TOO_OLD -> new RetryableFailure(Reason.TOO_OLD, reason);
      case NOT_COMMITTED -> new RetryableFailure(Reason.CONFLICT, reason);
      case ACCESSED_UNREADABLE ->
          SqlError.internal("a key-value transaction read its own versionstamp");
      case TRANSACTION_TOO_LARGE -> tooLarge("transaction", KeyValueStore.MAX_TRANSACTION_BYTES);
      case KEY_TOO_LARGE -> tooLarge("key", KeyValueStore.MAX_KEY_BYTES);
      case VALUE_TOO_LARGE -> tooLarge("value", KeyValueStore.MAX_VALUE_BYTES);
      default -> {
        if (committing && !REFUSED.contains(code) && !isClientError(code)) {
          yield new RetryableFailure(Reason.UNKNOWN_OUTCOME, reason);
        }
        yield REFUSED.contains(code) || INTERRUPTED.contains(code)
            ? new RetryableFailure(Reason.UNAVAILABLE, reason)
            : SqlError.of(SqlState.IO_ERROR, "could not use the metadata store: %s", reason)
                .causedBy(failure);
      }
    };
  }

  private static boolean isClientError(int code) {
    return code >= FIRST_CLIENT_ERROR && code < TRANSACTION_TOO_LARGE;
  }

  private static SqlError tooLarge(String what, int limit) {
    return SqlError.of(SqlState.PROGRAM_LIMIT_EXCEEDED, "metadata %s is too large", what)
        .detail("The limit is %d bytes.", limit);
  }
}
