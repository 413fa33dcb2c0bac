package dev.gannet.coordinator.statement;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.gannet.coordinator.binder.ParameterTypes;
import dev.gannet.coordinator.bound.BoundQuery;
import dev.gannet.functions.datetime.Zone;
import dev.gannet.metadata.Version;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/** The plans that a coordinator's sessions share. Any DDL changes every key. */
public final class PlanCache {
  /** A plan is taken to weigh as much as its text, in characters, plus a fixed part. */
  private static final long MAX_WEIGHT = 2 << 20;

  private static final int FIXED_WEIGHT = 500;

  /** All that binding a statement depends on. */
  record Key(
      String sql,
      ParameterTypes parameters,
      String database,
      String role,
      List<String> searchPath,
      Zone timeZone,
      String temporarySchema,
      Version catalogVersion) {}

  private final Cache<Key, QueryPlan> plans =
      Caffeine.newBuilder()
          .maximumWeight(MAX_WEIGHT)
          .weigher(
              (Key key, QueryPlan _) ->
                  FIXED_WEIGHT + key.sql().length() + key.parameters().types().size())
          .executor(Runnable::run)
          .build();

  /**
   * Binds on a miss, outside the cache's locks, so that no session waits for another.
   *
   * @param lasting says afterwards whether the binding depended on the key alone
   */
  QueryPlan get(Key key, Supplier<BoundQuery> binding, BooleanSupplier lasting) {
    QueryPlan plan = plans.getIfPresent(key);
    if (plan == null) {
      plan = new QueryPlan(binding.get());
      if (lasting.getAsBoolean()) {
        plans.put(key, plan);
      }
    }
    return plan;
  }
}
