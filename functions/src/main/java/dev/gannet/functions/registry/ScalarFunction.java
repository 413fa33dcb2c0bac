package dev.gannet.functions.registry;

import dev.gannet.core.expression.Signature;
import dev.gannet.core.type.TypeKind;
import dev.gannet.functions.kernel.KernelFactory;

/**
 * A function of one row.
 *
 * @param strict whether any NULL argument makes the result NULL
 * @param canFail whether some arguments raise an error
 */
public record ScalarFunction(
    Signature signature,
    TypeKind result,
    boolean variadic,
    boolean strict,
    Volatility volatility,
    boolean canFail,
    KernelFactory kernel)
    implements SqlFunction {}
