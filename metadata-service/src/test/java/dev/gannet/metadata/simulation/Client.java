package dev.gannet.metadata.simulation;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.metadata.Savepoint;
import dev.gannet.metadata.Table;
import dev.gannet.metadata.Transaction;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;

/** One SQL transaction, and beside it the model of what it sees and will commit. */
final class Client {
  private record Mark(
      Savepoint savepoint, int effects, Set<Integer> replaced, Set<String> needed) {}

  final Node node;
  final World world;
  final Transaction transaction;
  final RowFiles files;

  /** The files that it has written, or has been shown in the past. */
  final Set<String> needed = new HashSet<>();

  /**
   * The tables whose rows it gives up wholesale, so that what it did to them before does not
   * matter.
   */
  final Set<Integer> replaced = new HashSet<>();

  /** Whether it may change nothing more. */
  boolean sealed;

  private final long epoch;
  private final List<UnaryOperator<State>> effects = new ArrayList<>();
  private long snapshot = -1;
  private Mark mark;
  private State committedView;
  private boolean landed;
  private boolean refused;

  Client(Node node) {
    this.node = node;
    world = node.world;
    epoch = node.service().epoch();
    transaction = node.service().begin();
    files = new RowFiles(node.objects);
    world.open.add(this);
  }

  long snapshot() {
    if (snapshot < 0) {
      snapshot = node.store.versionReadBy(transaction::catalogVersion);
    }
    return snapshot;
  }

  void refresh() {
    transaction.refreshSnapshot();
    snapshot = -1;
  }

  /** What it should see. Fails with a clash if its changes do not fit a refreshed snapshot. */
  State view() {
    return applyTo(world.model.at(snapshot()));
  }

  Table table(int oid) {
    return transaction
        .object(oid, Table.class)
        .orElseThrow(() -> new AssertionError("a table is missing"));
  }

  boolean hasChanges() {
    return !effects.isEmpty();
  }

  void did(UnaryOperator<State> effect) {
    effects.add(effect);
  }

  /** For an effect that the transaction itself does not see. */
  void didAtCommit(UnaryOperator<State> effect) {
    effects.add(state -> landed ? effect.apply(state) : state);
  }

  private State applyTo(State base) {
    State state = base;
    for (UnaryOperator<State> effect : effects) {
      state = effect.apply(state);
    }
    return state;
  }

  boolean needs(String file) {
    return !node.hasCrashed()
        && world.isAlive(epoch)
        && (needed.contains(file)
            || (snapshot >= 0 && world.model.at(snapshot).files().anyMatch(file::equals)));
  }

  /**
   * Once its epoch has ended it can commit nothing, and a file that it still knows of may be gone.
   */
  boolean mayLoseFiles(SqlError error) {
    return error.state() == SqlState.UNDEFINED_FILE && !world.isAlive(epoch);
  }

  void savepointOrRollBack() {
    if (mark == null) {
      mark =
          new Mark(
              transaction.savepoint(), effects.size(), Set.copyOf(replaced), Set.copyOf(needed));
    } else {
      effects.subList(mark.effects(), effects.size()).clear();
      replaced.retainAll(mark.replaced());
      needed.retainAll(mark.needed());
      transaction.rollbackTo(mark.savepoint());
    }
  }

  /** Its commit has reached the store. */
  State landOn(State latest) {
    State.require(!landed, "a transaction committed twice");
    State.require(!refused, "a transaction committed after it was reported to have failed");
    landed = true;
    State base = latest;
    Set<Integer> cancelled = new TreeSet<>();
    for (Map.Entry<Integer, State.Rows> seen : world.model.at(snapshot).tables().entrySet()) {
      // Writes that cancel out are not published, so they do not mind that their table is gone.
      if (!latest.tables().containsKey(seen.getKey())
          && seen.getValue().equals(committedView.tables().get(seen.getKey()))
          && !sealed) {
        base = base.withTables(all -> all.put(seen.getKey(), seen.getValue().at(-1, "")));
        cancelled.add(seen.getKey());
      }
    }
    return applyTo(base).withTables(all -> all.keySet().removeAll(cancelled));
  }

  void commit() {
    // What it reads is of no more use to it; what it commits is checked as it lands.
    world.open.remove(this);
    try {
      committedView = view();
    } catch (State.Clash _) {
      committedView = State.EMPTY;
    }
    try {
      transaction.commit();
    } catch (SqlError e) {
      refused = e.state() != SqlState.TRANSACTION_RESOLUTION_UNKNOWN;
      world.count(refused ? "failed commit" : "unknown outcome");
      world.check(!(refused && landed), "a committed transaction was reported to have failed");
      throw e;
    }
    if (!landed) {
      world.checkEqual(
          view(),
          world.model.at(snapshot()),
          "the state after an acknowledged commit that wrote nothing");
    }
  }

  boolean isOver() {
    return !world.open.contains(this);
  }

  void close() {
    world.open.remove(this);
    transaction.close();
  }
}
