package dev.gannet.coordinator.calls;

import com.google.common.collect.ImmutableListMultimap;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import com.google.common.collect.Multimaps;
import dev.gannet.coordinator.pgcatalog.PgCatalog;
import dev.gannet.core.error.SqlError;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Lists the families of functions that the coordinator computes. */
public final class SessionFunctions {
  private static final List<SessionFunction> ALL =
      Stream.of(
              SequenceFunctions.all(),
              SignalFunctions.all(),
              LockFunctions.all(),
              DefinitionFunctions.all(),
              PgCatalog.functions())
          .flatMap(List::stream)
          .toList();

  private static final ImmutableListMultimap<String, SessionFunction> BY_NAME =
      Multimaps.index(ALL, function -> function.signature().name());
  private static final ImmutableMap<String, SessionFunction> BY_KEY =
      Maps.uniqueIndex(ALL, SessionFunction::key);

  private SessionFunctions() {}

  public static List<SessionFunction> all() {
    return ALL;
  }

  public static List<SessionFunction> overloads(String name) {
    return BY_NAME.get(name);
  }

  static SessionFunction withKey(String key) {
    return Optional.ofNullable(BY_KEY.get(key))
        .orElseThrow(() -> SqlError.internal("there is no function %s", key));
  }
}
