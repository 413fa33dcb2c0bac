package dev.gannet.coordinator.pgcatalog;

import dev.gannet.coordinator.binder.Namespace;
import dev.gannet.coordinator.calls.SessionFunction;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.type.TypeKind;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;

/** The functions that describe functions. */
final class RoutineFunctions {
  private RoutineFunctions() {}

  static List<SessionFunction> all() {
    return List.of(
        describing("pg_function_is_visible", SqlType.BOOL, Routine::isVisible),
        describing("pg_get_function_arguments", SqlType.TEXT, RoutineFunctions::arguments),
        describing("pg_get_function_identity_arguments", SqlType.TEXT, RoutineFunctions::arguments),
        describing("pg_get_function_result", SqlType.TEXT, RoutineFunctions::result),
        describing("pg_get_function_sqlbody", SqlType.TEXT, (_, _) -> Optional.empty()));
  }

  private static SessionFunction describing(
      String name, SqlType result, BiFunction<Routine, Namespace, Object> body) {
    return SessionFunction.stable(
        name,
        result,
        (caller, row) ->
            Routine.find(caller.namespace(), (Long) row.getFirst())
                .map(routine -> body.apply(routine, caller.namespace())),
        TypeKind.OID);
  }

  private static String arguments(Routine routine, Namespace namespace) {
    return String.join(", ", routine.argumentTypes(namespace));
  }

  private static String result(Routine routine, Namespace namespace) {
    return (routine.returnsSet() ? "SETOF " : "")
        + ObjectNames.typeName(namespace, routine.result());
  }
}
