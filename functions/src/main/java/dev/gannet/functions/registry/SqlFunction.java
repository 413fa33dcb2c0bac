package dev.gannet.functions.registry;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.expression.Signature;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.type.TypeKind;
import java.util.List;

/** One overload of a function, operator or aggregate. */
public sealed interface SqlFunction permits ScalarFunction, AggregateFunction, SetFunction {
  Signature signature();

  TypeKind result();

  /**
   * Whether the last argument may be given any number of times, at least once. A call still carries
   * the declared signature.
   */
  boolean variadic();

  /** The type of the result, for arguments that have been converted to the types it takes. */
  default SqlType resultType(List<SqlType> arguments) {
    if (!result().isPolymorphic()) {
      return SqlType.of(result());
    }
    List<TypeKind> declared = signature().arguments();
    for (int i = 0; i < declared.size(); i++) {
      if (declared.get(i).isPolymorphic()) {
        SqlType element = isArray(declared.get(i)) ? arguments.get(i).element() : arguments.get(i);
        return isArray(result()) ? element.array() : element;
      }
    }
    throw SqlError.internal("no argument of %s gives its result a type", signature());
  }

  private static boolean isArray(TypeKind declared) {
    return declared == TypeKind.ARRAY || declared == TypeKind.ANYCOMPATIBLEARRAY;
  }
}
