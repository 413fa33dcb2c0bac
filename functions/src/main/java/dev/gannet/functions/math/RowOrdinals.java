package dev.gannet.functions.math;

import dev.gannet.core.expression.Signature;
import dev.gannet.core.type.TypeKind;
import dev.gannet.functions.registry.FunctionRegistry;
import dev.gannet.functions.registry.Volatility;
import java.util.concurrent.atomic.AtomicLong;

/** Numbers rows as they pass, so that their order can be restored after a join. */
public final class RowOrdinals {
  /** The planner calls it; the name is not meant to be written. */
  public static final Signature SIGNATURE = Signature.of("row ordinal");

  private static final AtomicLong NEXT = new AtomicLong();

  private RowOrdinals() {}

  public static void register(FunctionRegistry.Builder registry) {
    registry
        .scalar(SIGNATURE.name())
        .volatility(Volatility.VOLATILE)
        .neverFails()
        .method(RowOrdinals.class, "next", TypeKind.INT8);
  }

  static long next() {
    return NEXT.getAndIncrement();
  }
}
