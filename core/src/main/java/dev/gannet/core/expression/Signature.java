package dev.gannet.core.expression;

import dev.gannet.core.type.TypeKind;
import java.util.List;

/** Names one overload in the function registry. An operator's name is its symbol. */
public record Signature(String name, List<TypeKind> arguments) implements Operator {
  public static Signature of(String name, TypeKind... arguments) {
    return new Signature(name, List.of(arguments));
  }
}
