package dev.gannet.coordinator.syntax;

import dev.gannet.metadata.UserFunction;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What CREATE FUNCTION says before its options.
 *
 * @param arguments with the columns of RETURNS TABLE last
 * @param result null if the output arguments give it
 */
public record FunctionHead(
    QualifiedName name,
    List<FunctionHead.Argument> arguments,
    @Nullable TypeName result,
    boolean returnsSet) {
  /** One argument. Its name may be empty. */
  public record Argument(
      String name, UserFunction.Mode mode, TypeName type, @Nullable Written<Expression> fallback) {}
}
