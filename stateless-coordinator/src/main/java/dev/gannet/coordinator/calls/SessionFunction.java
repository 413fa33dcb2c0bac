package dev.gannet.coordinator.calls;

import dev.gannet.core.expression.Signature;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.type.TypeKind;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A function that the coordinator computes. An argument of type {@code regclass} or the like
 * reaches it as an OID.
 *
 * @param required how many of its first arguments make the result NULL if they are; a later NULL is
 *     left out
 */
public record SessionFunction(
    Signature signature,
    SqlType result,
    boolean isVolatile,
    SessionFunction.Body body,
    int required) {
  public SessionFunction(Signature signature, SqlType result, boolean isVolatile, Body body) {
    this(signature, result, isVolatile, body, signature.arguments().size());
  }

  /** The same, but its last argument may be NULL. */
  public SessionFunction takingNullLast() {
    return new SessionFunction(signature, result, isVolatile, body, required - 1);
  }

  /**
   * Computes the function. Arguments are of the classes that their types' representations name; a
   * result is any that {@code SystemValues} knows.
   */
  public interface Body {
    /** Gives one result for each row of arguments. */
    List<? extends @Nullable Object> apply(Caller caller, List<List<Object>> rows);
  }

  /** Computes one row. */
  public interface RowBody {
    @Nullable Object apply(Caller caller, List<Object> arguments);
  }

  /** One that only reads. */
  public static SessionFunction stable(
      String name, SqlType result, RowBody body, TypeKind... arguments) {
    return new SessionFunction(Signature.of(name, arguments), result, false, byRow(body));
  }

  /** One that changes something, or reads what the same statement may change. */
  public static SessionFunction changing(
      String name, SqlType result, RowBody body, TypeKind... arguments) {
    return new SessionFunction(Signature.of(name, arguments), result, true, byRow(body));
  }

  private static Body byRow(RowBody body) {
    return (caller, rows) -> {
      List<@Nullable Object> results = new ArrayList<>();
      rows.forEach(row -> results.add(body.apply(caller, row)));
      return results;
    };
  }

  /** What a plan calls it. */
  public String key() {
    return signature.arguments().stream()
        .map(TypeKind::catalogName)
        .collect(Collectors.joining(",", signature.name() + "(", ")"));
  }
}
