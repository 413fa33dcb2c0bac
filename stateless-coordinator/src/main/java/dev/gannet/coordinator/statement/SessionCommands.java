package dev.gannet.coordinator.statement;

import dev.gannet.coordinator.session.DrawnValues;
import dev.gannet.coordinator.session.Session;
import dev.gannet.coordinator.session.SessionTransaction;
import dev.gannet.coordinator.session.Settings;
import dev.gannet.coordinator.syntax.Statement;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.metadata.cluster.Warehouse;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The statements that touch only the session: transaction control, settings and clean-up. */
final class SessionCommands {
  private final SessionTransaction transaction;
  private final Settings settings;
  private final DrawnValues drawn;
  private final PreparedStatements prepared;
  private final Cursors cursors;

  SessionCommands(Session session, PreparedStatements prepared, Cursors cursors) {
    this.cursors = cursors;
    transaction = session.transaction();
    settings = session.settings();
    drawn = transaction.drawn();
    this.prepared = prepared;
  }

  Command begin(Statement.Begin begin) {
    return Command.utility(
        begin.start() ? "START TRANSACTION" : "BEGIN",
        () -> {
          transaction.begin();
          setModes("", begin.modes());
        });
  }

  Command finish(boolean commit, boolean chain) {
    return Command.utility(() -> transaction.finish(commit, chain) ? "COMMIT" : "ROLLBACK");
  }

  Command savepoint(String name) {
    return Command.utility("SAVEPOINT", () -> transaction.savepoint(name));
  }

  Command release(String name) {
    return Command.utility("RELEASE", () -> transaction.release(name));
  }

  Command rollbackTo(String name) {
    return Command.utility("ROLLBACK", () -> transaction.rollbackTo(name));
  }

  Command setTransaction(Statement.SetTransaction set) {
    return Command.utility(
        "SET",
        () -> {
          if (!set.sessionDefault()) {
            transaction.warnIfAlone("SET TRANSACTION");
          }
          setModes(set.sessionDefault() ? "default_" : "", set.modes());
        });
  }

  Command set(Statement.Set set) {
    return Command.utility(
        "SET",
        () -> {
          if (set.local()) {
            transaction.warnIfAlone("SET LOCAL");
          }
          transaction.set(set.name(), set.values(), set.local());
          if (set.name().equals("warehouse")
              && Warehouse.find(transaction.metadata(), settings.warehouse()).isEmpty()) {
            throw SqlError.of(
                    SqlState.INVALID_PARAMETER_VALUE,
                    "invalid value for parameter \"warehouse\": \"%s\"",
                    settings.warehouse())
                .detail("Warehouse \"%s\" does not exist.", settings.warehouse());
          }
        });
  }

  Command reset(String name) {
    return Command.utility("RESET", () -> transaction.set(name, List.of(), false));
  }

  Command resetAll() {
    return Command.utility("RESET", settings::resetAll);
  }

  Command show(String name) {
    return show(
        List.of(settings.show(name).name()), () -> List.of(List.of(settings.show(name).value())));
  }

  Command showAll() {
    return show(
        List.of("name", "setting", "description"),
        () ->
            settings.showAll().stream()
                .map(shown -> List.of(shown.name(), shown.value(), shown.description()))
                .toList());
  }

  Command deallocate(@Nullable String name) {
    if (name == null) {
      return Command.utility("DEALLOCATE ALL", prepared::removeNamed);
    }
    return Command.utility(
        "DEALLOCATE",
        () -> {
          prepared.get(name);
          prepared.remove(name);
        });
  }

  /** Plans are shared among sessions and never stale, so there are none to discard. */
  Command discard(Statement.Discard.What what) {
    return Command.utility(
        "DISCARD " + what,
        switch (what) {
          case ALL -> this::discardAll;
          case PLANS -> () -> {};
          case SEQUENCES -> drawn::clear;
          case TEMP -> transaction::discardTemporary;
        });
  }

  private void discardAll() {
    transaction.requireAlone("DISCARD ALL");
    cursors.closeAll();
    prepared.removeNamed();
    settings.resetAll();
    drawn.clear();
    transaction.discardTemporary();
    transaction.finishImplicit();
  }

  private void setModes(String prefix, List<Statement.Setting> modes) {
    modes.forEach(mode -> transaction.set(prefix + mode.name(), List.of(mode.value()), false));
  }

  private static Command show(List<String> names, Supplier<List<List<String>>> rows) {
    return Command.listing("SHOW", List.of(), names, _ -> rows.get());
  }
}
