package dev.gannet.coordinator.connection;

import dev.gannet.coordinator.session.SessionTransaction;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A session's portals. None outlives its transaction. */
final class Portals {
  /** Each may hold a running query. */
  private static final int MAX_PORTALS = 10_000;

  private final Map<String, Portal> byName = new HashMap<>();
  private final SessionTransaction transaction;

  Portals(SessionTransaction transaction) {
    this.transaction = transaction;
    transaction.onEnd(this::closeAll);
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
    byName.put(name, portal);
  }

  Portal get(String name) {
    Portal portal = byName.get(name);
    if (portal == null) {
      transaction.requireNotFailed();
      throw SqlError.of(SqlState.INVALID_CURSOR_NAME, "portal \"%s\" does not exist", name);
    }
    return portal;
  }

  void close(String name) {
    Portal portal = byName.remove(name);
    if (portal != null) {
      portal.close();
    }
  }

  private void closeAll() {
    List.copyOf(byName.keySet()).forEach(this::close);
  }
}
