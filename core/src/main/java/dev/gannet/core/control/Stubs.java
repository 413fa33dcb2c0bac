package dev.gannet.core.control;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Makes the objects that stand for other nodes. */
public final class Stubs {
  private Stubs() {}

  /** An object whose abstract methods all go to one function. */
  public static <T> T of(
      Class<T> calls, BiFunction<Method, List<@Nullable Object>, CompletableFuture<?>> call) {
    InvocationHandler handler =
        (stub, method, arguments) -> {
          if (method.isDefault()) {
            return InvocationHandler.invokeDefault(stub, method, arguments);
          } else if (method.getDeclaringClass() == Object.class) {
            return method.invoke(call, arguments);
          }
          return call.apply(method, arguments == null ? List.of() : Arrays.asList(arguments));
        };
    return calls.cast(
        Proxy.newProxyInstance(calls.getClassLoader(), new Class<?>[] {calls}, handler));
  }

  public static SqlError notRunning(NodeId node) {
    return SqlError.of(SqlState.CONNECTION_FAILURE, "node \"%s\" is not running", node);
  }
}
