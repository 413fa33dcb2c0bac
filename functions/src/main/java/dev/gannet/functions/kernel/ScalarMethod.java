package dev.gannet.functions.kernel;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.type.Bytes;
import dev.gannet.core.type.Encoded;
import dev.gannet.core.type.Interval;
import dev.gannet.core.type.Numeric;
import dev.gannet.core.vector.ByteSink;
import dev.gannet.core.vector.BytesVectorBuilder;
import dev.gannet.core.vector.DoubleVectorBuilder;
import dev.gannet.core.vector.IntervalVectorBuilder;
import dev.gannet.core.vector.LongVectorBuilder;
import dev.gannet.core.vector.NumericVectorBuilder;
import dev.gannet.core.vector.VectorBuilder;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/** A function's static method, and the loops that this process has generated around it. */
final class ScalarMethod {
  private record Name(Class<?> owner, String method) {}

  private static final Map<Name, ScalarMethod> FOUND = new ConcurrentHashMap<>();

  private final Method method;
  private final List<Class<?>> arguments = new ArrayList<>();
  private final boolean writesText;
  private final AtomicReferenceArray<@Nullable Loop> loops;

  private ScalarMethod(Name name) {
    List<Method> candidates =
        Arrays.stream(name.owner().getDeclaredMethods())
            .filter(m -> m.getName().equals(name.method()) && Modifier.isStatic(m.getModifiers()))
            .toList();
    if (candidates.size() != 1) {
      throw SqlError.internal("%d static methods match %s", candidates.size(), name);
    }
    method = candidates.getFirst();
    Class<?>[] parameters = method.getParameterTypes();
    writesText = parameters.length > 0 && parameters[parameters.length - 1] == ByteSink.class;
    int end = parameters.length - (writesText ? 1 : 0);
    for (int i = 0; i < end; i += parameters[i] == byte[].class ? 3 : 1) {
      arguments.add(parameters[i]);
    }
    loops = new AtomicReferenceArray<>(2 << arguments.size());
  }

  static ScalarMethod find(Class<?> owner, String methodName) {
    return FOUND.computeIfAbsent(new Name(owner, methodName), ScalarMethod::new);
  }

  Method method() {
    return method;
  }

  /** The Java type of each SQL argument; {@code byte[]} stands for a range of bytes. */
  List<Class<?>> arguments() {
    return arguments;
  }

  boolean writesText() {
    return writesText;
  }

  /** The result's type, or {@code null} when results go through a builder. */
  @Nullable Class<?> primitiveResult() {
    return !writesText && method.getReturnType().isPrimitive() ? method.getReturnType() : null;
  }

  VectorBuilder newBuilder() {
    Class<?> result = method.getReturnType();
    if (writesText
        || result == String.class
        || result == Bytes.class
        || Encoded.class.isAssignableFrom(result)) {
      return new BytesVectorBuilder();
    } else if (result == Long.class || result == Boolean.class) {
      return new LongVectorBuilder();
    } else if (result == Double.class) {
      return new DoubleVectorBuilder();
    } else if (result == Numeric.class) {
      return new NumericVectorBuilder();
    } else if (result == Interval.class) {
      return new IntervalVectorBuilder();
    }
    throw SqlError.internal("%s returns no SQL value", method);
  }

  /** The loop for the arguments whose bits are set in {@code constants} being constant. */
  Loop loop(int constants, boolean hasNulls) {
    int variant = constants * 2 + (hasNulls ? 1 : 0);
    Loop loop = loops.get(variant);
    return loop != null ? loop : generate(variant, constants, hasNulls);
  }

  private synchronized Loop generate(int variant, int constants, boolean hasNulls) {
    Loop loop = loops.get(variant);
    if (loop == null) {
      loop = LoopGenerator.generate(this, constants, hasNulls);
      loops.set(variant, loop);
    }
    return loop;
  }
}
