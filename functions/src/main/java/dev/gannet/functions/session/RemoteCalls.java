package dev.gannet.functions.session;

import static java.util.Objects.requireNonNull;

import dev.gannet.core.control.SessionCalls;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.expression.Signature;
import dev.gannet.core.type.TypeKind;
import dev.gannet.core.vector.Batch;
import dev.gannet.core.vector.BatchCodec;
import dev.gannet.core.vector.Scratch;
import dev.gannet.core.vector.Vector;
import dev.gannet.functions.registry.FunctionRegistry;
import dev.gannet.functions.registry.Volatility;
import java.util.Arrays;
import java.util.concurrent.ExecutionException;

/**
 * The functions that stand in a plan for all those that only a coordinator can compute. Their
 * arguments are the session, the real function's key, and then its own. A batch costs one call,
 * which the thread waits for.
 */
public final class RemoteCalls {
  /** The coordinator of the task that this thread is running. */
  public static final ScopedValue<SessionCalls> COORDINATOR = ScopedValue.newInstance();

  public static final Signature STABLE = signature("session call");
  public static final Signature VOLATILE = signature("volatile session call");

  private static final int OWN_ARGUMENTS = 2;

  private RemoteCalls() {}

  private static Signature signature(String name) {
    return Signature.of(name, TypeKind.INT4, TypeKind.UNKNOWN);
  }

  public static void register(FunctionRegistry.Builder registry) {
    register(registry, STABLE, Volatility.STABLE);
    register(registry, VOLATILE, Volatility.VOLATILE);
  }

  private static void register(
      FunctionRegistry.Builder registry, Signature signature, Volatility volatility) {
    registry
        .scalar(signature.name())
        .calledOnNull()
        .variadic()
        .volatility(volatility)
        .kernel((_, _) -> RemoteCalls::apply, TypeKind.UNKNOWN, TypeKind.INT4, TypeKind.UNKNOWN);
  }

  /** Whether a name is one of these, which statements must not call. */
  public static boolean isNamed(String name) {
    return name.equals(STABLE.name()) || name.equals(VOLATILE.name());
  }

  private static Vector apply(Vector[] arguments, int rows, Scratch scratch) {
    int session = Math.toIntExact((Long) requireNonNull(arguments[0].get(0)));
    String function = String.valueOf(arguments[1].get(0));
    if (!COORDINATOR.isBound()) {
      throw SqlError.unsupported("calling " + function + " at this place");
    }
    Batch own = new Batch(Arrays.copyOfRange(arguments, OWN_ARGUMENTS, arguments.length), rows);
    try {
      byte[] result =
          COORDINATOR.get().call(session, function, BatchCodec.encode(own, scratch)).get();
      return BatchCodec.decode(result, scratch).column(0);
    } catch (ExecutionException e) {
      throw SqlError.from(e);
    } catch (InterruptedException e) {
      // The task has already failed for another reason, which is the one reported.
      Thread.currentThread().interrupt();
      throw SqlError.from(e);
    }
  }
}
