package dev.gannet.core.plan;

import dev.gannet.core.expression.Signature;
import dev.gannet.core.type.SqlType;
import java.util.List;

/**
 * One call of a set-returning function.
 *
 * @param arguments indexes into the operands of its node
 * @param types of the columns that it gives
 */
public record SetCall(Signature function, List<Integer> arguments, List<SqlType> types) {}
