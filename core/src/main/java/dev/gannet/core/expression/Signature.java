package dev.gannet.core.expression;

import dev.gannet.core.type.TypeKind;
import java.util.List;

/** Names one overload in the function registry. An operator's name is its symbol. */
public record Signature(String name, List<TypeKind> arguments) implements Operator {
  public static Signature of(String name, TypeKind... arguments) {
    return new Signature(name, List.of(arguments));
  }

  /** An operator that syntax is lowered to, which takes whatever the binder gives it. */
  public static Signature internal(String name) {
    return of("$" + name);
  }

  /** Whether it stands for syntax, and so has no name that a query can call. */
  public static boolean isInternal(String name) {
    return name.startsWith("$");
  }
}
