package dev.gannet.coordinator.binder;

import static java.util.Objects.requireNonNull;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.type.TypeKind;
import java.util.Collection;
import java.util.List;

/**
 * A call of a function or operator by name, before an overload is chosen.
 *
 * @param name as it was written
 */
record Invocation(String name, List<SqlType> arguments, boolean operator, int position) {
  /** The one best of the candidates. */
  List<TypeKind> choose(Collection<List<TypeKind>> candidates) {
    List<List<TypeKind>> best = Overloads.best(arguments, candidates, operator);
    if (best.isEmpty()) {
      throw undefined();
    } else if (best.size() > 1) {
      String problem = operator ? "operator is not unique: %s" : "function %s is not unique";
      throw SqlError.of(SqlState.AMBIGUOUS_FUNCTION, problem, spelling())
          .hint(
              "Could not choose a best candidate %s. You might need to add explicit type casts.",
              noun())
          .at(position);
    }
    return best.getFirst();
  }

  /** The types in which a candidate that fits takes the arguments. */
  List<SqlType> types(List<TypeKind> candidate) {
    List<SqlType> types = requireNonNull(Polymorphism.resolve(candidate, arguments));
    if (types.contains(SqlType.UNKNOWN)) {
      throw SqlError.of(
          SqlState.DATATYPE_MISMATCH,
          "could not determine polymorphic type because input has type unknown");
    }
    return types;
  }

  SqlError undefined() {
    String problem = operator ? "operator does not exist: %s" : "function %s does not exist";
    boolean prefix = operator && arguments.size() == 1;
    return SqlError.of(SqlState.UNDEFINED_FUNCTION, problem, spelling())
        .hint(
            prefix
                ? "No %s matches the given name and argument type. You might need to add an"
                    + " explicit type cast."
                : "No %s matches the given name and argument types. You might need to add explicit"
                    + " type casts.",
            noun())
        .at(position);
  }

  SqlError unsupported() {
    return SqlError.unsupported(noun() + " " + spelling()).at(position);
  }

  private String noun() {
    return operator ? "operator" : "function";
  }

  private String spelling() {
    List<String> types = arguments.stream().map(SqlType::displayName).toList();
    if (!operator) {
      return name + "(" + String.join(", ", types) + ")";
    }
    return (types.size() == 2 ? types.getFirst() + " " : "") + name + " " + types.getLast();
  }
}
