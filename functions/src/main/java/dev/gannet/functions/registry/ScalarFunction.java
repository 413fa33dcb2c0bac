package dev.gannet.functions.registry;

import dev.gannet.core.expression.Signature;
import dev.gannet.core.type.TypeKind;
import dev.gannet.functions.kernel.KernelFactory;

/**
 * A function of one row.
 *
 * @param strict whether any NULL argument makes the result NULL
 * @param canFail whether some arguments raise an error
 * @param zoned whether a call carries the name of the session's time zone after its arguments
 */
public record ScalarFunction(
    Signature signature,
    TypeKind result,
    boolean variadic,
    boolean strict,
    Volatility volatility,
    boolean canFail,
    boolean zoned,
    KernelFactory kernel)
    implements SqlFunction {}
