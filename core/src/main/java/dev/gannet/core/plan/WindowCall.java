package dev.gannet.core.plan;

import dev.gannet.core.expression.Signature;
import dev.gannet.core.type.SqlType;
import java.util.List;
import java.util.function.IntUnaryOperator;

/**
 * One call over a window.
 *
 * @param function an aggregate, or else the name of a {@link WindowFunction}
 * @param filterColumn the boolean column that picks an aggregate's rows, or {@link
 *     WindowFrame#NONE}
 */
public record WindowCall(
    Signature function,
    List<Integer> arguments,
    int filterColumn,
    WindowFrame frame,
    SqlType type) {
  WindowCall remap(IntUnaryOperator columns) {
    return new WindowCall(
        function,
        arguments.stream().map(columns::applyAsInt).toList(),
        WindowFrame.remapped(filterColumn, columns),
        frame.remap(columns),
        type);
  }
}
