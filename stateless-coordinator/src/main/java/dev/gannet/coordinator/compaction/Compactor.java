package dev.gannet.coordinator.compaction;

import dev.gannet.coordinator.dispatch.Dispatcher;
import dev.gannet.coordinator.dispatch.LocalGrants;
import dev.gannet.coordinator.dispatch.QueryRequest;
import dev.gannet.coordinator.dispatch.RunningQuery;
import dev.gannet.coordinator.optimizer.Destination;
import dev.gannet.coordinator.optimizer.physical.RewritePlanner;
import dev.gannet.coordinator.session.Interrupts;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.plan.WriteTarget;
import dev.gannet.core.storage.DataFile;
import dev.gannet.core.vector.Batch;
import dev.gannet.metadata.LockMode;
import dev.gannet.metadata.LockWaiter;
import dev.gannet.metadata.StoredFile;
import dev.gannet.metadata.Table;
import dev.gannet.metadata.Transaction;
import dev.gannet.resources.Grants;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Rewrites a table's small files, and those with deleted rows. Each group of files is a transaction
 * of its own, which no reader or writer waits for. Any thread may call it.
 */
public final class Compactor {
  /**
   * Who a compaction is for.
   *
   * @param grants gives an executor for each group that is not slight
   */
  public record Client(Grants grants, LockWaiter waiter, Interrupts interrupts) {}

  /** The files that were read, and written in their place. */
  public record Result(int inputs, int outputs) {
    private static final Result NOTHING = new Result(0, 0);

    private Result plus(Result other) {
      return new Result(inputs + other.inputs, outputs + other.outputs);
    }
  }

  private final Supplier<Transaction> transactions;
  private final Dispatcher dispatcher;

  public Compactor(Supplier<Transaction> transactions, Dispatcher dispatcher) {
    this.transactions = transactions;
    this.dispatcher = dispatcher;
  }

  /**
   * Compacts what is committed of a table, if it exists. If another compaction of it is running,
   * VACUUM's efforts wait for that, and the others leave the work to it.
   */
  public Result compact(int table, Effort effort, Client client) {
    boolean asked = effort == Effort.THOROUGH || effort == Effort.FULL;
    if (!asked && groups(table, effort).isEmpty()) {
      return Result.NOTHING;
    }
    try (Transaction turn = transactions.get()) {
      turn.setWaiter(client.waiter());
      if (!turn.lock(table, LockMode.COMPACTION, asked)) {
        return Result.NOTHING;
      }
      Result result = Result.NOTHING;
      List<List<StoredFile>> groups = groups(table, effort);
      for (List<StoredFile> group : asked ? groups : firstSteps(groups)) {
        client.interrupts().check();
        result =
            result.plus(
                rewrite(
                    table,
                    group,
                    asked ? WriteTarget.Keeping.OBJECTS : WriteTarget.Keeping.TABLE,
                    client));
      }
      return result;
    }
  }

  /**
   * Small files would pile up behind much heavy work. Its commit brings the caller back for the
   * rest.
   */
  private static List<List<StoredFile>> firstSteps(List<List<StoredFile>> groups) {
    Map<Boolean, List<List<StoredFile>>> slight =
        groups.stream().collect(Collectors.partitioningBy(FileChoice::isSlight));
    return Stream.concat(
            slight.getOrDefault(true, List.of()).stream(),
            slight.getOrDefault(false, List.of()).stream().limit(1))
        .toList();
  }

  private List<List<StoredFile>> groups(int oid, Effort effort) {
    try (Transaction transaction = transactions.get()) {
      return transaction
          .object(oid, Table.class)
          .map(table -> FileChoice.groups(transaction.contents(table).files(), effort))
          .orElse(List.of());
    }
  }

  private Result rewrite(
      int oid, List<StoredFile> group, WriteTarget.Keeping keeping, Client client) {
    Set<Long> ids = group.stream().map(StoredFile::id).collect(Collectors.toSet());
    try (Transaction transaction = transactions.get()) {
      Table table = transaction.object(oid, Table.class).orElse(null);
      List<StoredFile> inputs =
          table == null
              ? List.of()
              : transaction.contents(table).files().stream()
                  .filter(file -> ids.contains(file.id()))
                  .toList();
      if (table == null || inputs.isEmpty()) {
        return Result.NOTHING;
      }
      WriteTarget target =
          WriteTarget.inserting(
              table.name(), table.columns(), transaction.writePrefix(table), keeping);
      List<DataFile> outputs = copy(table, inputs, target, client);
      transaction.compact(table, inputs, outputs);
      return commit(transaction) ? new Result(inputs.size(), outputs.size()) : Result.NOTHING;
    }
  }

  /**
   * One driver of one executor does it all, since the rows' order is the map of their addresses.
   */
  private List<DataFile> copy(
      Table table, List<StoredFile> inputs, WriteTarget target, Client client) {
    QueryRequest request =
        new QueryRequest(
            RewritePlanner.plan(table, inputs),
            new Destination.Table(target),
            List.of(),
            _ -> inputs,
            FileChoice.isSlight(inputs) ? LocalGrants.INSTANCE : client.grants(),
            1,
            Batch.DEFAULT_ROWS);
    try (RunningQuery query = dispatcher.start(request);
        Interrupts.Scope _ = client.interrupts().listen(query::cancel)) {
      if (query.placed().grant().executors().size() > 1) {
        throw SqlError.internal("a compaction was granted more than one executor");
      }
      return query.written().files();
    }
  }

  /** DDL that came first has made the work pointless, or leaves it for the next time. */
  private static boolean commit(Transaction transaction) {
    try {
      transaction.commit();
      return true;
    } catch (SqlError e) {
      if (e.state() == SqlState.SERIALIZATION_FAILURE || e.state() == SqlState.UNDEFINED_TABLE) {
        return false;
      }
      throw e;
    }
  }
}
