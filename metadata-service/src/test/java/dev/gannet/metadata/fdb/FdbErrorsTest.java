package dev.gannet.metadata.fdb;

import static org.assertj.core.api.Assertions.assertThat;

import com.apple.foundationdb.FDBException;
import dev.gannet.core.error.SqlError;
import dev.gannet.metadata.kv.RetryableFailure;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Needs neither a server nor the client library. */
class FdbErrorsTest {
  @ParameterizedTest
  @CsvSource({
    "1007, TOO_OLD, TOO_OLD",
    "1020, CONFLICT, CONFLICT",
    "1037, UNAVAILABLE, UNAVAILABLE",
    "1021, UNAVAILABLE, UNKNOWN_OUTCOME",
    "1031, UNAVAILABLE, UNKNOWN_OUTCOME",
    "1039, UNAVAILABLE, UNKNOWN_OUTCOME",
    "4100, IO_ERROR, UNKNOWN_OUTCOME",
    "2004, IO_ERROR, IO_ERROR",
    "2101, PROGRAM_LIMIT_EXCEEDED, PROGRAM_LIMIT_EXCEEDED"
  })
  void onlyAKnownRefusalRulesACommitOut(int code, String inARead, String inACommit) {
    assertThat(List.of(meaning(code, false), meaning(code, true)))
        .containsExactly(inARead, inACommit);
  }

  private static String meaning(int code, boolean committing) {
    RuntimeException failure =
        FdbErrors.translate(new FDBException("planned", code), committing, "fdb:cluster");
    return failure instanceof RetryableFailure retryable
        ? retryable.reason().name()
        : SqlError.from(failure).state().name();
  }
}
