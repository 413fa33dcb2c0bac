package dev.gannet.coordinator.statement;

import dev.gannet.coordinator.session.SessionTransaction;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** A session's cursors. Only one WITH HOLD outlives its transaction, and only if that commits. */
public final class Cursors {
  /** Each may hold a running query and some of its rows. */
  private static final int MAX_CURSORS = 1000;

  /** In place of the subtransaction of a cursor whose transaction has committed. */
  private static final long COMMITTED = -1;

  private record Open(Cursor cursor, long subtransaction) {}

  private final Map<String, Open> byName = new LinkedHashMap<>();
  private final SessionTransaction transaction;

  Cursors(SessionTransaction transaction) {
    this.transaction = transaction;
    transaction.onEnd(
        since ->
            closeIf(
                open ->
                    open.subtransaction() >= since
                        && (since > 0 || !open.cursor().declaration().hold())));
    transaction.afterEnd(
        committed -> {
          closeIf(open -> !committed && open.subtransaction() != COMMITTED);
          byName.replaceAll((_, open) -> new Open(open.cursor(), COMMITTED));
        });
  }

  /** The columns of a cursor, which the protocol may describe as it does a portal. */
  public Optional<List<ResultColumn>> columns(String name) {
    return Optional.ofNullable(byName.get(name)).map(open -> open.cursor().columns());
  }

  /** Opens a cursor, once its name is known to be free. */
  Cursor add(String name, Supplier<Cursor> opening) {
    if (byName.containsKey(name)) {
      throw SqlError.of(SqlState.DUPLICATE_CURSOR, "cursor \"%s\" already exists", name);
    } else if (byName.size() >= MAX_CURSORS) {
      throw SqlError.of(
          SqlState.PROGRAM_LIMIT_EXCEEDED, "a session can have at most %d cursors", MAX_CURSORS);
    }
    Cursor cursor = opening.get();
    byName.put(name, new Open(cursor, transaction.subtransaction()));
    return cursor;
  }

  Cursor get(String name) {
    Open open = byName.get(name);
    if (open == null) {
      throw SqlError.of(SqlState.INVALID_CURSOR_NAME, "cursor \"%s\" does not exist", name);
    }
    return open.cursor();
  }

  void close(String name) {
    get(name).close();
    byName.remove(name);
  }

  void closeAll() {
    closeIf(_ -> true);
  }

  private void closeIf(Predicate<Open> test) {
    byName.entrySet().stream()
        .filter(entry -> test.test(entry.getValue()))
        .map(Map.Entry::getKey)
        .toList()
        .forEach(this::close);
  }
}
