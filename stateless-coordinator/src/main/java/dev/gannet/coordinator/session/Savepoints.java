package dev.gannet.coordinator.session;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.metadata.Savepoint;
import dev.gannet.metadata.Transaction;
import java.util.ArrayList;
import java.util.List;

/**
 * The named savepoints of a session's transaction, outermost first. A name hides its earlier uses.
 */
final class Savepoints {
  private record Named(
      String name, long number, Savepoint changes, Runnable restoreSettings, String readOnly) {}

  private final Settings settings;
  private final List<Named> stack = new ArrayList<>();
  private long lastNumber;

  Savepoints(Settings settings) {
    this.settings = settings;
  }

  boolean isEmpty() {
    return stack.isEmpty();
  }

  long lastNumber() {
    return lastNumber;
  }

  long innermostNumber() {
    return stack.getLast().number();
  }

  void add(String name, Savepoint changes) {
    stack.add(
        new Named(
            name,
            ++lastNumber,
            changes,
            settings.savepoint(),
            settings.value(SettingCatalog.TRANSACTION_READ_ONLY)));
  }

  /** Keeps what was done since, except that READ ONLY ends with its subtransaction. */
  void release(String name) {
    dropAfter(name);
    settings.set(
        SettingCatalog.TRANSACTION_READ_ONLY.name(), List.of(stack.removeLast().readOnly()), false);
  }

  /** Makes a savepoint the innermost. */
  void dropAfter(String name) {
    for (int i = stack.size() - 1; i >= 0; i--) {
      if (stack.get(i).name().equals(name)) {
        stack.subList(i + 1, stack.size()).clear();
        return;
      }
    }
    throw SqlError.of(
        SqlState.INVALID_SAVEPOINT_SPECIFICATION, "savepoint \"%s\" does not exist", name);
  }

  /** Goes back to the innermost. */
  void undo(Transaction transaction) {
    transaction.rollbackTo(stack.getLast().changes());
    stack.getLast().restoreSettings().run();
  }

  void clear() {
    stack.clear();
  }
}
