package dev.gannet.functions.registry;

import dev.gannet.core.expression.Expr;
import dev.gannet.core.expression.Signature;
import dev.gannet.core.type.TypeKind;
import dev.gannet.functions.kernel.KernelFactory;
import dev.gannet.functions.kernel.MethodKernel;
import dev.gannet.functions.kernel.RowKernel;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Declares the overloads of one name. They are strict, immutable and able to fail, until a call
 * says otherwise for the overloads that follow it.
 *
 * {@snippet :
 * registry.scalar("length").neverFails().method(Text.class, "length", INT4, TEXT);
 * }
 */
public final class ScalarEntry {
  private final FunctionRegistry.Builder registry;
  private final String name;
  private boolean strict = true;
  private boolean variadic;
  private boolean zoned;
  private boolean gathering;
  private List<Parameter> parameters = List.of();
  private boolean canFail = true;
  private Volatility volatility = Volatility.IMMUTABLE;

  ScalarEntry(FunctionRegistry.Builder registry, String name) {
    this.registry = registry;
    this.name = name;
  }

  /** The result may be other than NULL when an argument is NULL. It needs a {@link #kernel}. */
  public ScalarEntry calledOnNull() {
    strict = false;
    return this;
  }

  /** The last argument may repeat. It needs a {@link #kernel}. */
  public ScalarEntry variadic() {
    variadic = true;
    return this;
  }

  /** No argument raises an error, so it may be computed on rows that do not need it. */
  public ScalarEntry neverFails() {
    canFail = false;
    return this;
  }

  /**
   * The result depends on the session's time zone, which a method takes last, as a {@code Zone}.
   */
  public ScalarEntry zoned() {
    zoned = true;
    return this;
  }

  /** The last argument is an array, whose elements a call lists one by one. */
  public ScalarEntry gathering() {
    gathering = true;
    return this;
  }

  /** Names the parameters, each as {@code name} or, if it may be left out, {@code name=literal}. */
  public ScalarEntry parameters(String... declarations) {
    parameters = Stream.of(declarations).map(Parameter::of).toList();
    return this;
  }

  public ScalarEntry volatility(Volatility volatility) {
    this.volatility = volatility;
    return this;
  }

  /** An overload computed by a static method, as {@link dev.gannet.functions.kernel} describes. */
  public ScalarEntry method(
      Class<?> owner, String methodName, TypeKind result, TypeKind... arguments) {
    return kernel((_, _) -> MethodKernel.of(owner, methodName), result, arguments);
  }

  /** An overload with a kernel of its own, which must itself give NULL for NULL if it is strict. */
  public ScalarEntry kernel(KernelFactory kernel, TypeKind result, TypeKind... arguments) {
    registry.add(
        new ScalarFunction(
            Signature.of(name, arguments),
            result,
            variadic,
            strict,
            volatility,
            canFail,
            zoned,
            gathering,
            parameters,
            kernel));
    return this;
  }

  /** An overload computed a row at a time, by a body that is made for a call's arguments. */
  public ScalarEntry rows(
      Function<List<Expr>, RowKernel.Body> body, TypeKind result, TypeKind... arguments) {
    boolean skipsNulls = strict;
    return kernel(
        (expressions, type) -> new RowKernel(type, skipsNulls, body.apply(expressions)),
        result,
        arguments);
  }

  /** The one overload of a {@link Signature#internal} name. */
  public void construct(KernelFactory kernel) {
    kernel(kernel, TypeKind.VOID);
  }
}
