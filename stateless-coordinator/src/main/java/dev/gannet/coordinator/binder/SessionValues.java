package dev.gannet.coordinator.binder;

import dev.gannet.coordinator.bound.Scalar;
import dev.gannet.coordinator.bound.SessionValue;
import dev.gannet.coordinator.bound.SessionValue.Kind;
import dev.gannet.coordinator.syntax.Expression;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.type.TypeKind;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Binds the functions that read the session, as parameters. */
final class SessionValues {
  private static final Map<String, Kind> BY_NAME =
      Map.of(
          "current_user", Kind.CURRENT_USER,
          "current_role", Kind.CURRENT_USER,
          "session_user", Kind.CURRENT_USER,
          "user", Kind.CURRENT_USER,
          "current_catalog", Kind.CURRENT_DATABASE,
          "current_schema", Kind.CURRENT_SCHEMA);

  private static final Map<String, Kind> FUNCTIONS =
      Map.of(
          "current_database",
          Kind.CURRENT_DATABASE,
          "current_schema",
          Kind.CURRENT_SCHEMA,
          "current_user",
          Kind.CURRENT_USER,
          "session_user",
          Kind.CURRENT_USER,
          "version",
          Kind.VERSION,
          "now",
          Kind.TRANSACTION_START,
          "transaction_timestamp",
          Kind.TRANSACTION_START,
          "statement_timestamp",
          Kind.STATEMENT_START,
          "pg_backend_pid",
          Kind.BACKEND_PID);

  /** The keywords for the transaction's start, and the kinds in which they give it. */
  private static final Map<String, TypeKind> TIMES =
      Map.of(
          "current_date",
          TypeKind.DATE,
          "current_time",
          TypeKind.TIMETZ,
          "current_timestamp",
          TypeKind.TIMESTAMPTZ,
          "localtime",
          TypeKind.TIME,
          "localtimestamp",
          TypeKind.TIMESTAMP);

  private final Scope scope;

  SessionValues(Scope scope) {
    this.scope = scope;
  }

  Scalar keyword(Expression.SessionKeyword keyword) {
    TypeKind time = TIMES.get(keyword.keyword());
    if (time != null) {
      SqlType type =
          keyword.precision() == null
              ? SqlType.of(time)
              : TypeNames.withPrecision(time, keyword.precision());
      return scope.coercion().cast(value(SessionValue.of(Kind.TRANSACTION_START)), type);
    }
    Kind kind = BY_NAME.get(keyword.keyword());
    if (kind == null) {
      throw SqlError.unsupported(keyword.keyword()).at(keyword.position());
    }
    return value(SessionValue.of(kind));
  }

  /** The call's value, or null if it is not of a function that reads the session. */
  @Nullable Scalar call(Expression.Call call) {
    String name = call.name().name();
    Kind kind = FUNCTIONS.get(name);
    if (kind != null && call.arguments().isEmpty()) {
      return value(SessionValue.of(kind));
    }
    return name.equals("current_setting") ? setting(call.arguments()) : null;
  }

  private @Nullable Scalar setting(List<Expression> arguments) {
    if (arguments.isEmpty() || !(arguments.getFirst() instanceof Expression.StringLiteral name)) {
      return null;
    } else if (arguments.size() == 1) {
      return value(new SessionValue(Kind.SETTING, name.value()));
    } else if (arguments.size() == 2
        && arguments.getLast() instanceof Expression.BooleanLiteral missingOk) {
      return value(
          new SessionValue(missingOk.value() ? Kind.SETTING_OR_NULL : Kind.SETTING, name.value()));
    }
    return null;
  }

  private Scalar value(SessionValue value) {
    return scope.pass().parameters().session(value);
  }
}
