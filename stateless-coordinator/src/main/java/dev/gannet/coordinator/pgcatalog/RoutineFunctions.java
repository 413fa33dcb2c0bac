package dev.gannet.coordinator.pgcatalog;

import dev.gannet.coordinator.binder.Namespace;
import dev.gannet.coordinator.calls.SessionFunction;
import dev.gannet.coordinator.parser.Identifiers;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.type.TypeKind;
import dev.gannet.metadata.StoredSql;
import dev.gannet.metadata.UserFunction;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.BiFunction;
import java.util.function.Predicate;

/** The functions that describe functions. */
final class RoutineFunctions {
  private RoutineFunctions() {}

  static List<SessionFunction> all() {
    return List.of(
        describing("pg_function_is_visible", SqlType.BOOL, Routine::isVisible),
        describing(
            "pg_get_function_arguments",
            SqlType.TEXT,
            (routine, names) -> arguments(routine, names, true)),
        describing(
            "pg_get_function_identity_arguments",
            SqlType.TEXT,
            (routine, names) -> arguments(routine, names, false)),
        describing("pg_get_function_result", SqlType.TEXT, RoutineFunctions::result),
        describing("pg_get_function_sqlbody", SqlType.TEXT, (routine, _) -> routine.sqlBody()));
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

  private static String arguments(Routine routine, Namespace namespace, boolean defaults) {
    return routine
        .user()
        .map(
            function ->
                declarations(
                    function, mode -> mode != UserFunction.Mode.TABLE, namespace, defaults))
        .orElseGet(() -> String.join(", ", routine.argumentTypes(namespace)));
  }

  private static String declarations(
      UserFunction function,
      Predicate<UserFunction.Mode> wanted,
      Namespace namespace,
      boolean defaults) {
    StringJoiner all = new StringJoiner(", ");
    for (UserFunction.Argument argument : function.arguments()) {
      if (wanted.test(argument.mode())) {
        boolean plain =
            argument.mode() == UserFunction.Mode.IN || argument.mode() == UserFunction.Mode.TABLE;
        StoredSql fallback = defaults ? argument.fallback() : null;
        all.add(
            (plain ? "" : argument.mode() + " ")
                + (argument.name().isEmpty() ? "" : Identifiers.quote(argument.name()) + " ")
                + ObjectNames.typeName(namespace, argument.type().oid())
                + (fallback == null ? "" : " DEFAULT " + fallback.text()));
      }
    }
    return all.toString();
  }

  private static String result(Routine routine, Namespace namespace) {
    String columns =
        routine
            .user()
            .map(
                function ->
                    declarations(function, UserFunction.Mode.TABLE::equals, namespace, false))
            .orElse("");
    return columns.isEmpty()
        ? (routine.returnsSet() ? "SETOF " : "") + ObjectNames.typeName(namespace, routine.result())
        : "TABLE(" + columns + ")";
  }
}
