package dev.gannet.coordinator.calls;

import dev.gannet.coordinator.cluster.SessionReport;
import dev.gannet.coordinator.session.Session;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.type.TypeKind;
import dev.gannet.metadata.cluster.Role;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** {@code pg_cancel_backend} and {@code pg_terminate_backend}, for a session of any coordinator. */
final class SignalFunctions {
  private SignalFunctions() {}

  static List<SessionFunction> all() {
    return List.of(
        SessionFunction.changing(
            "pg_cancel_backend",
            SqlType.BOOL,
            (caller, arguments) -> signal(caller, arguments, false),
            TypeKind.INT4),
        SessionFunction.changing(
            "pg_terminate_backend",
            SqlType.BOOL,
            (caller, arguments) -> signal(caller, arguments, true),
            TypeKind.INT4),
        SessionFunction.changing(
            "pg_terminate_backend",
            SqlType.BOOL,
            SignalFunctions::terminateAndWait,
            TypeKind.INT4,
            TypeKind.INT8));
  }

  private static long terminateAndWait(Caller caller, List<Object> arguments) {
    long millis = (Long) arguments.get(1);
    if (millis < 0) {
      throw SqlError.of(SqlState.NUMERIC_VALUE_OUT_OF_RANGE, "\"timeout\" must not be negative");
    }
    long signalled = signal(caller, arguments, true);
    boolean lingers =
        millis > 0
            && caller
                    .peers()
                    .awaitEnd(
                        isNamedBy(arguments),
                        Duration.ofMillis(millis),
                        caller.session().interrupts())
                > 0;
    return lingers ? 0 : signalled;
  }

  private static long signal(Caller caller, List<Object> arguments, boolean terminate) {
    Optional<Session.Identity> target =
        caller.peers().sessions().stream()
            .map(SessionReport::identity)
            .filter(isNamedBy(arguments))
            .findFirst();
    if (target.isEmpty()) {
      return 0;
    }
    int own = caller.session().identity().roleOid();
    if (target.get().roleOid() != own
        && caller
            .namespace()
            .catalog()
            .object(own, Role.class)
            .filter(Role::isSuperuser)
            .isEmpty()) {
      throw SqlError.of(
              SqlState.INSUFFICIENT_PRIVILEGE,
              "permission denied to %s",
              terminate ? "terminate process" : "cancel query")
          .detail("Only superusers may signal the sessions of other roles.");
    }
    caller.peers().signal(target.get().processId(), terminate);
    return 1;
  }

  private static Predicate<Session.Identity> isNamedBy(List<Object> arguments) {
    long processId = (Long) arguments.getFirst();
    return identity -> identity.processId() == processId;
  }
}
