package dev.gannet.coordinator.session;

/**
 * A statement has waited for a lock, and the catalog that it was bound to is out of date. It has
 * changed nothing.
 */
public final class StaleBinding extends RuntimeException {
  private static final long serialVersionUID = 1;

  StaleBinding() {
    super("the statement must be bound again", null, false, false);
  }
}
