package dev.gannet.coordinator.calls;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.gannet.coordinator.system.SystemValues;
import dev.gannet.core.control.NodeId;
import dev.gannet.core.control.Rpc;
import dev.gannet.core.control.SessionCalls;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.vector.Batch;
import dev.gannet.core.vector.BatchCodec;
import dev.gannet.core.vector.ConstantVector;
import dev.gannet.core.vector.Scratch;
import dev.gannet.core.vector.Vector;
import dev.gannet.core.vector.VectorBuilder;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Answers executors' calls for all of a coordinator's sessions. */
public final class CallServer implements SessionCalls {
  /** One session's way in. It lasts for as long as the session keeps it. */
  public static final class Link {
    private volatile @Nullable Caller caller;

    private Link() {}

    /** Comes before each query that makes calls. */
    public void use(Caller latest) {
      caller = latest;
    }

    private synchronized List<? extends @Nullable Object> apply(
        SessionFunction function, List<List<Object>> rows) {
      return function.body().apply(requireNonNull(caller), rows);
    }
  }

  private final Cache<Integer, Link> links =
      Caffeine.newBuilder().weakValues().executor(Runnable::run).build();

  /** Starts to serve the calls to {@code self}. */
  public static CallServer serve(Rpc rpc, NodeId self) {
    CallServer server = new CallServer();
    rpc.serve(self, SessionCalls.class, server);
    return server;
  }

  public Link link(int session) {
    Link link = new Link();
    links.put(session, link);
    return link;
  }

  @Override
  public CompletableFuture<byte[]> call(int session, String function, byte[] arguments) {
    return CompletableFuture.supplyAsync(
        () -> compute(session, SessionFunctions.withKey(function), arguments),
        Thread::startVirtualThread);
  }

  private byte[] compute(int session, SessionFunction function, byte[] arguments) {
    Link link = links.getIfPresent(session);
    if (link == null) {
      throw SqlError.of(SqlState.CONNECTION_DOES_NOT_EXIST, "the session has ended");
    }
    Batch batch = BatchCodec.decode(arguments, Scratch.OWNED);
    List<List<Object>> rows =
        Stream.of(batch.columns()).allMatch(ConstantVector.class::isInstance)
            ? Collections.nCopies(batch.size(), valuesNotNull(batch, 0))
            : IntStream.range(0, batch.size()).mapToObj(row -> valuesNotNull(batch, row)).toList();
    Predicate<List<Object>> whole = row -> row.size() >= function.required();
    Iterator<? extends @Nullable Object> results =
        link.apply(function, rows.stream().filter(whole).toList()).iterator();
    VectorBuilder column = VectorBuilder.of(function.result());
    rows.forEach(
        row ->
            column.addValue(
                whole.test(row) ? SystemValues.of(results.next(), function.result()) : null));
    return BatchCodec.encode(new Batch(new Vector[] {column.build()}, batch.size()), Scratch.OWNED);
  }

  private static List<Object> valuesNotNull(Batch batch, int row) {
    return Stream.of(batch.columns())
        .takeWhile(column -> !column.isNull(row))
        .map(column -> requireNonNull(column.get(row)))
        .toList();
  }
}
