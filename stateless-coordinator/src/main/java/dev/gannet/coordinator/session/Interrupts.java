package dev.gannet.coordinator.session;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * How other threads stop a session's statement. They leave an error here, and the session's thread
 * throws it at its next {@link #check}. Java's own interrupts are not used, because they close any
 * file that the thread is using.
 */
public final class Interrupts {
  /** Ends what it was given for. */
  public interface Scope extends AutoCloseable {
    @Override
    void close();
  }

  private final Set<Consumer<SqlError>> listeners = new HashSet<>();
  private volatile @Nullable SqlError pending;
  private volatile @Nullable SqlError termination;
  private boolean busy;
  private long period;

  /** Why a statement stops when somebody cancels it. */
  public static SqlError userRequest() {
    return SqlError.of(SqlState.QUERY_CANCELED, "canceling statement due to user request");
  }

  /** Blocks until something has happened or failed, or throws if an interrupt comes first. */
  public void await(CompletableFuture<?> event) {
    CompletableFuture<Boolean> woken = event.handle((_, _) -> true);
    try (Scope _ = listen(_ -> woken.complete(false))) {
      woken.join();
    }
    check();
  }

  /** Stops the statement that is running, if one is. */
  public void cancel(SqlError reason) {
    raiseCancel(reason).forEach(listener -> listener.accept(reason));
  }

  /** Stops the running statement and every later one. */
  public void terminate(SqlError reason) {
    raiseTermination(reason).forEach(listener -> listener.accept(reason));
  }

  /** A {@link #cancel} for timers and callbacks: once {@link #expire}d, it does nothing. */
  public synchronized Consumer<SqlError> canceller() {
    long issued = period;
    return reason -> raiseCancelIn(issued, reason).forEach(listener -> listener.accept(reason));
  }

  /** Marks the end of a statement, so that its timers and callbacks cannot stop the next. */
  public synchronized void expire() {
    period++;
  }

  /** Says whether the session has work. As in PostgreSQL, a cancel that finds none is forgotten. */
  public synchronized void setBusy(boolean busy) {
    this.busy = busy;
    if (!busy) {
      pending = null;
    }
  }

  /** Why the session must end, if it must. */
  public Optional<SqlError> termination() {
    return Optional.ofNullable(termination);
  }

  public boolean isRaised() {
    return reason() != null;
  }

  public void check() {
    SqlError reason = reason();
    if (reason != null) {
      throw reason;
    }
  }

  /**
   * Has a listener told of each interrupt, including one already raised. It must not block, and may
   * be told twice.
   */
  public Scope listen(Consumer<SqlError> listener) {
    add(listener);
    SqlError reason = reason();
    if (reason != null) {
      listener.accept(reason);
    }
    return () -> remove(listener);
  }

  private synchronized void add(Consumer<SqlError> listener) {
    listeners.add(listener);
  }

  private synchronized void remove(Consumer<SqlError> listener) {
    listeners.remove(listener);
  }

  /** Gives those to tell. They are told outside the lock, since they take locks of their own. */
  private synchronized List<Consumer<SqlError>> raiseCancel(SqlError reason) {
    if (!busy || pending != null) {
      return List.of();
    }
    pending = reason;
    return List.copyOf(listeners);
  }

  private synchronized List<Consumer<SqlError>> raiseCancelIn(long issued, SqlError reason) {
    return issued == period ? raiseCancel(reason) : List.of();
  }

  private synchronized List<Consumer<SqlError>> raiseTermination(SqlError reason) {
    if (termination != null) {
      return List.of();
    }
    termination = reason;
    return List.copyOf(listeners);
  }

  private @Nullable SqlError reason() {
    SqlError ending = termination;
    return ending == null ? pending : ending;
  }
}
