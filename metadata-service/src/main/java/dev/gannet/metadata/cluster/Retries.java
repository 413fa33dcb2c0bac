package dev.gannet.metadata.cluster;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.metadata.Transaction;
import java.util.function.Function;
import java.util.function.Supplier;

/** Runs the short catalog transactions that no client could be asked to repeat. */
public final class Retries {
  private static final int MAX_ATTEMPTS = 50;

  private Retries() {}

  /** Runs and commits some work, and starts it over if another transaction got there first. */
  public static <T> T commit(Supplier<Transaction> transactions, Function<Transaction, T> work) {
    for (int attempt = 1; ; attempt++) {
      try (Transaction transaction = transactions.get()) {
        T result = work.apply(transaction);
        transaction.commit();
        return result;
      } catch (SqlError e) {
        if (e.state() != SqlState.SERIALIZATION_FAILURE || attempt == MAX_ATTEMPTS) {
          throw e;
        }
      }
    }
  }
}
