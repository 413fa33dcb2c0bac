package dev.gannet.coordinator.calls;

import dev.gannet.core.type.SqlType;
import dev.gannet.core.type.TypeKind;
import java.util.List;

/** Says who waits for whom, on all coordinators. */
final class LockFunctions {
  private LockFunctions() {}

  static List<SessionFunction> all() {
    return List.of(
        SessionFunction.changing(
            "pg_blocking_pids", SqlType.INT4.array(), LockFunctions::blockers, TypeKind.INT4));
  }

  private static List<Integer> blockers(Caller caller, List<Object> arguments) {
    long processId = (Long) arguments.getFirst();
    return caller.locks().get().stream()
        .filter(lock -> lock.processId() == processId)
        .flatMap(lock -> lock.blockers().stream())
        .distinct()
        .toList();
  }
}
