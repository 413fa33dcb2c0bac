package dev.gannet.metadata.transaction;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.gannet.metadata.LockWaiter;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedSet;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BooleanSupplier;

/**
 * Spares one process's commits from racing each other where they would all but one lose. Safety
 * does not rest on it.
 */
public final class CommitTurns {
  private static final long CANCEL_CHECK_MILLIS = 20;

  private final LoadingCache<Integer, Lock> locks =
      Caffeine.newBuilder()
          .weakValues()
          .executor(Runnable::run)
          .build(_ -> new ReentrantLock(true));

  /** Runs something during the turn of each of these objects. */
  boolean during(SortedSet<Integer> oids, LockWaiter waiter, BooleanSupplier work) {
    List<Lock> taken = new ArrayList<>();
    try {
      for (int oid : oids) {
        Lock lock = locks.get(oid);
        while (!Uninterruptibles.tryLockUninterruptibly(
            lock, CANCEL_CHECK_MILLIS, TimeUnit.MILLISECONDS)) {
          waiter.checkInterrupts();
        }
        taken.add(lock);
      }
      return work.getAsBoolean();
    } finally {
      taken.forEach(Lock::unlock);
    }
  }
}
