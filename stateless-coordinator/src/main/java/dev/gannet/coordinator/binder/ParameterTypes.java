package dev.gannet.coordinator.binder;

import dev.gannet.core.type.SqlType;
import java.util.List;

/**
 * What a client has said about a statement's parameters.
 *
 * @param types from {@code $1} on; {@link SqlType#UNKNOWN} asks for a type to be inferred
 * @param open whether the statement may use more parameters than are listed
 */
public record ParameterTypes(List<SqlType> types, boolean open) {
  /** For a simple query, a view or a default. */
  public static final ParameterTypes NONE = new ParameterTypes(List.of(), false);

  /** For a Parse message. */
  public static ParameterTypes declared(List<SqlType> types) {
    return new ParameterTypes(types, true);
  }
}
