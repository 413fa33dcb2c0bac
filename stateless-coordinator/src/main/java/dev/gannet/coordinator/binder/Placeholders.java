package dev.gannet.coordinator.binder;

import dev.gannet.coordinator.bound.Scalar;
import dev.gannet.coordinator.bound.SessionValue;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.type.TypeKind;
import java.util.ArrayList;
import java.util.List;

/** A statement's parameters: the client's, whose types it infers, and the session's. */
final class Placeholders {
  /** The protocol counts parameters in 16 bits. */
  private static final int MAX_PARAMETERS = 65_535;

  private final List<SqlType> types;
  private final boolean open;
  private final List<SessionValue> sessionValues = new ArrayList<>();

  Placeholders(ParameterTypes declared) {
    types = new ArrayList<>(declared.types());
    open = declared.open();
  }

  Scalar client(int number, int position) {
    if (number < 1 || number > (open ? MAX_PARAMETERS : types.size())) {
      throw SqlError.of(SqlState.UNDEFINED_PARAMETER, "there is no parameter $%d", number)
          .at(position);
    }
    while (types.size() < number) {
      types.add(SqlType.UNKNOWN);
    }
    return new Scalar.Parameter(number - 1, types.get(number - 1));
  }

  /** Gives a type to a parameter that had none when it was read. */
  Scalar infer(Scalar.Parameter parameter, SqlType type, int position) {
    SqlType earlier = types.set(parameter.index(), type);
    if (earlier.kind() != TypeKind.UNKNOWN && !earlier.equals(type)) {
      throw SqlError.of(
              SqlState.AMBIGUOUS_PARAMETER,
              "inconsistent types deduced for parameter $%d",
              parameter.index() + 1)
          .detail("%s versus %s", earlier, type)
          .at(position);
    }
    return new Scalar.Parameter(parameter.index(), type);
  }

  Scalar session(SessionValue value) {
    if (!sessionValues.contains(value)) {
      sessionValues.add(value);
    }
    return new Scalar.Parameter(types.size() + sessionValues.indexOf(value), value.type());
  }

  List<SessionValue> sessionValues() {
    return List.copyOf(sessionValues);
  }

  /** The client's parameters, each of which must have a type by now. */
  ParameterTypes settled() {
    int untyped = types.indexOf(SqlType.UNKNOWN);
    if (untyped >= 0) {
      throw SqlError.of(
          SqlState.INDETERMINATE_DATATYPE,
          "could not determine data type of parameter $%d",
          untyped + 1);
    }
    return new ParameterTypes(List.copyOf(types), false);
  }
}
