package dev.gannet.metadata.jdbc;

import com.apple.foundationdb.tuple.Versionstamp;
import dev.gannet.core.error.SqlError;
import dev.gannet.metadata.kv.KeyValueTransaction;
import dev.gannet.metadata.kv.RetryableFailure;
import java.nio.ByteBuffer;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import org.jspecify.annotations.Nullable;

/**
 * Commits all the transactions that are waiting with one version and one sync. Conflicts are found
 * from the ranges that recent versions wrote, which are in the database so that other processes'
 * commits count too.
 */
final class GroupCommitter implements AutoCloseable {
  /** Within the two bytes that a versionstamp has for the order. */
  private static final int MAX_GROUP = 1_000;

  /** A transaction that read before so many versions is too old. */
  private static final int REMEMBERED_VERSIONS = 10_000;

  private static final int FORGET_EVERY = 256;

  private record Request(
      long readVersion,
      KeyRanges reads,
      List<Mutation> mutations,
      CompletableFuture<Versionstamp> outcome) {}

  private final JdbcDialect dialect;
  private final BlockingQueue<Request> waiting = new LinkedBlockingQueue<>();
  private final ExecutorService thread =
      Executors.newSingleThreadExecutor(
          Thread.ofPlatform().name("metadata-commit").daemon().factory());
  private @Nullable KeyValueTables writer;

  GroupCommitter(JdbcDialect dialect) {
    this.dialect = dialect;
  }

  Versionstamp commit(long readVersion, KeyRanges reads, List<Mutation> mutations) {
    Request request = new Request(readVersion, reads, mutations, new CompletableFuture<>());
    waiting.add(request);
    try {
      thread.execute(this::commitWaiting);
    } catch (RejectedExecutionException e) {
      if (waiting.remove(request)) {
        throw JdbcKeyValueStore.closedError();
      }
    }
    try {
      return request.outcome().join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }

  private void commitWaiting() {
    List<Request> group = new ArrayList<>();
    if (waiting.drainTo(group, MAX_GROUP) == 0) {
      return;
    }
    boolean committing = false;
    try {
      if (writer == null) {
        writer = new KeyValueTables(dialect.connectWriter(), dialect.pairs());
      }
      List<Runnable> replies = apply(writer, group);
      committing = true;
      writer.commit();
      replies.forEach(Runnable::run);
    } catch (SQLException | RuntimeException | Error e) {
      disconnect();
      for (Request request : group) {
        request.outcome().completeExceptionally(explain(e, committing));
      }
    }
  }

  private RuntimeException explain(Throwable failure, boolean committing) {
    if (failure instanceof SQLException e && (!committing || dialect.rolledBack(e))) {
      return dialect.translate(e);
    }
    return committing
        ? new RetryableFailure(RetryableFailure.Reason.UNKNOWN_OUTCOME, failure.toString())
        : SqlError.from(failure);
  }

  /** Gives the replies to send once the group is durable. */
  private static List<Runnable> apply(KeyValueTables tables, List<Request> group)
      throws SQLException {
    long version = tables.lockNextVersion();
    long oldestRead =
        group.stream()
            .filter(request -> !request.reads().isEmpty())
            .mapToLong(Request::readVersion)
            .min()
            .orElse(version);
    KeyRanges written = new KeyRanges();
    List<KeyRanges> writesByAge = new ArrayList<>(List.of(written));
    tables.writesAfter(oldestRead).forEach(ranges -> writesByAge.add(KeyRanges.unpack(ranges)));

    List<Runnable> replies = new ArrayList<>();
    for (Request request : group) {
      RetryableFailure refusal = refusal(request, version, writesByAge);
      if (refusal != null) {
        replies.add(() -> request.outcome().completeExceptionally(refusal));
        continue;
      }
      byte[] stamp =
          ByteBuffer.allocate(KeyValueTransaction.STAMP_BYTES)
              .putLong(version)
              .putShort((short) replies.size())
              .array();
      for (Mutation mutation : request.mutations()) {
        written.add(mutation.apply(tables, stamp));
      }
      replies.add(() -> request.outcome().complete(Versionstamp.complete(stamp)));
    }
    tables.rememberWrites(version, written.pack());
    if (version % FORGET_EVERY == 0) {
      tables.forgetWritesBefore(version - REMEMBERED_VERSIONS);
    }
    return replies;
  }

  /** Versions have no gaps, so {@code writesByAge[i]} is what {@code version - i} wrote. */
  private static @Nullable RetryableFailure refusal(
      Request request, long version, List<KeyRanges> writesByAge) {
    if (request.reads().isEmpty()) {
      return null;
    }
    long unseen = version - request.readVersion();
    if (unseen > writesByAge.size()) {
      return JdbcTransaction.tooOld();
    }
    return writesByAge.stream().limit(unseen).anyMatch(writes -> writes.overlaps(request.reads()))
        ? new RetryableFailure(RetryableFailure.Reason.CONFLICT, "transactions keep conflicting")
        : null;
  }

  private void disconnect() {
    if (writer != null) {
      writer.close();
      writer = null;
    }
  }

  @Override
  public void close() {
    thread.close();
    disconnect();
  }
}
