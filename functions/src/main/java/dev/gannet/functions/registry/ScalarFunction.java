package dev.gannet.functions.registry;

import dev.gannet.core.expression.Signature;
import dev.gannet.core.type.TypeKind;
import dev.gannet.functions.kernel.KernelFactory;
import java.util.List;

/**
 * A function of one row.
 *
 * @param strict whether any NULL argument makes the result NULL
 * @param canFail whether some arguments raise an error
 * @param zoned whether a call carries the name of the session's time zone after its arguments
 * @param gathering whether a call lists the elements of the last argument, an array, one by one
 * @param parameters none, unless a call may name them or leave some out
 */
public record ScalarFunction(
    Signature signature,
    TypeKind result,
    boolean variadic,
    boolean strict,
    Volatility volatility,
    boolean canFail,
    boolean zoned,
    boolean gathering,
    List<Parameter> parameters,
    KernelFactory kernel)
    implements SqlFunction {}
