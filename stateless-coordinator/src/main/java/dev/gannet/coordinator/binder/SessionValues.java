package dev.gannet.coordinator.binder;

import dev.gannet.coordinator.bound.Scalar;
import dev.gannet.coordinator.bound.SessionValue;
import dev.gannet.coordinator.bound.SessionValue.Kind;
import dev.gannet.coordinator.syntax.Expression;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.type.SqlType;
import dev.gannet.functions.cast.TypeCategory;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Binds the functions that read the session, as parameters. */
final class SessionValues {
  private static final Map<String, Kind> BY_NAME =
      Map.of(
          "current_date", Kind.CURRENT_DATE,
          "localtimestamp", Kind.LOCAL_TIMESTAMP,
          "current_user", Kind.CURRENT_USER,
          "current_role", Kind.CURRENT_USER,
          "session_user", Kind.CURRENT_USER,
          "user", Kind.CURRENT_USER,
          "current_catalog", Kind.CURRENT_DATABASE,
          "current_schema", Kind.CURRENT_SCHEMA);

  private static final Map<String, Kind> FUNCTIONS =
      Map.of(
          "current_database", Kind.CURRENT_DATABASE,
          "current_schema", Kind.CURRENT_SCHEMA,
          "current_user", Kind.CURRENT_USER,
          "session_user", Kind.CURRENT_USER,
          "version", Kind.VERSION,
          "pg_backend_pid", Kind.BACKEND_PID);

  private static final Set<String> NOW = Set.of("now", "transaction_timestamp");

  private final Scope scope;

  SessionValues(Scope scope) {
    this.scope = scope;
  }

  Scalar keyword(Expression.SessionKeyword keyword) {
    Kind kind = BY_NAME.get(keyword.keyword());
    if (kind == null) {
      throw isNow(keyword)
          ? noTimeZone(keyword)
          : SqlError.unsupported(keyword.keyword()).at(keyword.position());
    }
    return rounded(value(SessionValue.of(kind)), keyword.precision());
  }

  /** The call's value, or null if it is not of a function that reads the session. */
  @Nullable Scalar call(Expression.Call call) {
    String name = call.name().name();
    Kind kind = FUNCTIONS.get(name);
    if (isNow(call)) {
      throw noTimeZone(call);
    } else if (kind != null && call.arguments().isEmpty()) {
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

  /**
   * The local time, if the expression is {@code now()} and is about to become a date or timestamp;
   * otherwise null. Its own type, {@code timestamptz}, is not built.
   */
  @Nullable Scalar localNow(Expression expression, SqlType target) {
    if (TypeCategory.of(target.kind()) != TypeCategory.DATETIME || !isNow(expression)) {
      return null;
    }
    Integer precision =
        expression instanceof Expression.SessionKeyword now ? now.precision() : null;
    return rounded(value(SessionValue.of(Kind.LOCAL_TIMESTAMP)), precision);
  }

  private static boolean isNow(Expression expression) {
    if (expression instanceof Expression.Call call) {
      List<String> schema = call.name().qualifiers();
      return NOW.contains(call.name().name())
          && call.arguments().isEmpty()
          && (schema.isEmpty() || schema.equals(List.of("pg_catalog")));
    }
    return expression instanceof Expression.SessionKeyword keyword
        && keyword.keyword().equals("current_timestamp");
  }

  private static SqlError noTimeZone(Expression now) {
    return SqlError.unsupported("type timestamp with time zone")
        .hint("Use localtimestamp, or cast the current time to timestamp or date.")
        .at(now.position());
  }

  private static Scalar rounded(Scalar time, @Nullable Integer precision) {
    return precision == null ? time : Scalars.cast(time, TypeNames.timestamp(precision));
  }

  private Scalar value(SessionValue value) {
    return scope.pass().parameters().session(value);
  }
}
