package dev.gannet.coordinator.connection;

import dev.gannet.coordinator.session.SessionTransaction;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import java.util.HashMap;
import java.util.Map;

/** A session's portals. None outlives its transaction, or a rollback to a savepoint before it. */
final class Portals {
  /** Each may hold a running query. */
  private static final int MAX_PORTALS = 10_000;

  private record Open(Portal portal, long subtransaction) {}

  private final Map<String, Open> byName = new HashMap<>();
  private final SessionTransaction transaction;

  Portals(SessionTransaction transaction) {
    this.transaction = transaction;
    transaction.onEnd(this::closeSince);
  }

  /** Adds a portal. Only the unnamed one replaces its predecessor. */
  void add(String name, Portal portal) {
    if (name.isEmpty()) {
      close(name);
    } else if (byName.containsKey(name)) {
      throw SqlError.of(SqlState.DUPLICATE_CURSOR, "cursor \"%s\" already exists", name);
    } else if (byName.size() >= MAX_PORTALS) {
      throw SqlError.of(
          SqlState.PROGRAM_LIMIT_EXCEEDED,
          "a transaction can have at most %d open portals",
          MAX_PORTALS);
    }
    byName.put(name, new Open(portal, transaction.subtransaction()));
  }

  Portal get(String name) {
    Open open = byName.get(name);
    if (open == null) {
      transaction.requireNotFailed();
      throw SqlError.of(SqlState.INVALID_CURSOR_NAME, "portal \"%s\" does not exist", name);
    }
    if (open.portal().isStarted()) {
      // It is from before a savepoint, and must wait for the rollback to that.
      transaction.requireNotFailed();
    }
    return open.portal();
  }

  void close(String name) {
    Open open = byName.remove(name);
    if (open != null) {
      open.portal().close();
    }
  }

  private void closeSince(long subtransaction) {
    byName.entrySet().stream()
        .filter(entry -> entry.getValue().subtransaction() >= subtransaction)
        .map(Map.Entry::getKey)
        .toList()
        .forEach(this::close);
  }
}
