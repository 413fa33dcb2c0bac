package dev.gannet.coordinator.statement;

import dev.gannet.coordinator.session.SessionTransaction;
import dev.gannet.coordinator.session.StaleBinding;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.expression.Expr;
import dev.gannet.core.type.SqlType;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * A statement that is ready to run in the transaction that it was bound in. Binding changes
 * nothing, so a command may also be made just to be described.
 *
 * @param parameterTypes those that its query has, declared or inferred
 * @param columns those of its result, if it returns rows
 * @param isQuery whether running it only starts to read rows, so that it may be run early
 */
public record Command(
    List<SqlType> parameterTypes,
    Optional<List<ResultColumn>> columns,
    boolean isQuery,
    Function<List<Expr.Literal>, Outcome> work) {
  static final Command EMPTY =
      new Command(List.of(), Optional.empty(), false, _ -> new Outcome.Empty());

  /** One that returns no rows. Its work gives its command tag. */
  static Command withoutRows(
      List<SqlType> parameterTypes, Function<List<Expr.Literal>, String> work) {
    return new Command(parameterTypes, Optional.empty(), false, work.andThen(Outcome.Done::new));
  }

  /** One that takes no parameters and returns no rows. */
  static Command utility(Supplier<String> workThatGivesTag) {
    return withoutRows(List.of(), _ -> workThatGivesTag.get());
  }

  static Command utility(String tag, Runnable work) {
    return utility(
        () -> {
          work.run();
          return tag;
        });
  }

  /** One that does all its work, then returns rows of text. */
  static Command listing(
      String tag,
      List<SqlType> parameterTypes,
      List<String> names,
      Function<List<Expr.Literal>, List<List<String>>> rows) {
    return new Command(
        parameterTypes,
        Optional.of(names.stream().map(ResultColumn::text).toList()),
        false,
        rows.andThen(text -> new Outcome.Rows(RowSource.ofText(names.size(), text), _ -> tag)));
  }

  public Outcome run(List<Expr.Literal> parameters) {
    return work.apply(parameters);
  }

  /**
   * The same command, which can be bound and run anew if DDL overtakes it.
   *
   * @param endsFailure whether it may run although the transaction has failed since it was bound
   */
  Command repeatable(
      Supplier<Command> binding, SessionTransaction transaction, boolean endsFailure) {
    long boundAt = transaction.statementsStarted();
    return new Command(
        parameterTypes,
        columns,
        isQuery,
        parameters -> {
          if (endsFailure) {
            return run(parameters);
          }
          transaction.requireNotFailed();
          boolean isFirst = !transaction.hasRunStatement();
          // A statement since a portal was bound may have changed definitions, or seen others do
          // so.
          Command current = transaction.statementsStarted() == boundAt ? this : binding.get();
          Outcome outcome = run(current, binding, parameters);
          transaction.ran(
              isFirst && outcome instanceof Outcome.Done
                  ? () -> run(binding.get(), binding, parameters)
                  : null);
          return outcome;
        });
  }

  private Outcome run(Command first, Supplier<Command> binding, List<Expr.Literal> parameters) {
    Command command = first;
    while (command.columns.equals(columns) && command.parameterTypes.equals(parameterTypes)) {
      try {
        return command.run(parameters);
      } catch (StaleBinding _) {
        command = binding.get();
      }
    }
    throw changedType();
  }

  static SqlError changedType() {
    return SqlError.of(SqlState.FEATURE_NOT_SUPPORTED, "cached plan must not change result type");
  }
}
