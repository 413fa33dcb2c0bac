package dev.gannet.functions.cast;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.expression.Signature;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.vector.LongVector;
import dev.gannet.functions.registry.FunctionRegistry;
import org.jspecify.annotations.Nullable;

/**
 * Gives a value of a domain, unless it breaks a constraint. After the value come, for each
 * constraint, whether it holds and its name, which is NULL for NOT NULL.
 */
public final class DomainCheck {
  public static final Signature SIGNATURE = Signature.internal("domain");

  private DomainCheck() {}

  public static void register(FunctionRegistry.Builder registry) {
    registry
        .scalar(SIGNATURE.name())
        .calledOnNull()
        .construct(
            (_, type) ->
                (arguments, rows, scratch) -> {
                  for (int i = 1; i < arguments.length; i += 2) {
                    LongVector holds = (LongVector) arguments[i].flatten(scratch);
                    for (int row = 0; row < rows; row++) {
                      if (holds.values()[row] == 0 && !holds.isNull(row)) {
                        throw violation(type, arguments[i + 1].get(row));
                      }
                    }
                  }
                  return arguments[0];
                });
  }

  private static SqlError violation(SqlType domain, @Nullable Object constraint) {
    return constraint == null
        ? SqlError.of(SqlState.NOT_NULL_VIOLATION, "domain %s does not allow null values", domain)
        : SqlError.of(
            SqlState.CHECK_VIOLATION,
            "value for domain %s violates check constraint \"%s\"",
            domain,
            constraint);
  }
}
