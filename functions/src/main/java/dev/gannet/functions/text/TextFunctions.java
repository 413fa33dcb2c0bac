package dev.gannet.functions.text;

import static dev.gannet.core.type.TypeKind.BOOL;
import static dev.gannet.core.type.TypeKind.BPCHAR;
import static dev.gannet.core.type.TypeKind.INT4;
import static dev.gannet.core.type.TypeKind.TEXT;
import static dev.gannet.core.type.TypeKind.UNKNOWN;

import dev.gannet.core.type.Bytes;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.type.TypeKind;
import dev.gannet.core.vector.Vector;
import dev.gannet.functions.cast.Casts;
import dev.gannet.functions.codec.Utf8;
import dev.gannet.functions.datetime.Zone;
import dev.gannet.functions.kernel.Kernel;
import dev.gannet.functions.kernel.KernelFactory;
import dev.gannet.functions.kernel.MethodKernel;
import dev.gannet.functions.regex.Flags;
import dev.gannet.functions.regex.Regex;
import dev.gannet.functions.registry.FunctionRegistry;
import dev.gannet.functions.registry.ScalarEntry;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/** Declares the functions and operators on text. */
public final class TextFunctions {
  private static final Bytes SPACE = Bytes.of(" ");

  private TextFunctions() {}

  public static void register(FunctionRegistry.Builder registry) {
    matching(registry);
    slicing(registry);
    measuring(registry);
    joining(registry);
    rewriting(registry);
    EncodingFunctions.register(registry);
  }

  private static void matching(FunctionRegistry.Builder registry) {
    match(registry, "~~", LikePattern::compile);
    match(registry, "~~*", LikePattern::compileIgnoringCase);
    match(registry, "~", source -> new Regex(source, Flags.NONE)::matches);
    match(registry, "~*", source -> new Regex(source, Flags.NONE.with("i"))::matches);
    registry
        .scalar("like_escape")
        .method(LikePattern.class, "withBackslashEscape", TEXT, TEXT, TEXT);
    for (String name : List.of("starts_with", "^@")) {
      registry.scalar(name).neverFails().method(Strings.class, "startsWith", BOOL, TEXT, TEXT);
    }
  }

  /** An operator and its negation. They see the padding of a {@code char(n)}. */
  private static void match(
      FunctionRegistry.Builder registry, String name, Function<String, TextPattern> compiler) {
    for (boolean negated : List.of(false, true)) {
      KernelFactory kernel = (_, _) -> new MatchKernel(compiler, negated);
      registry
          .scalar(negated ? "!" + name : name)
          .kernel(kernel, BOOL, TEXT, TEXT)
          .kernel(kernel, BOOL, TypeKind.NAME, TEXT)
          .kernel(casting(0, SqlType.BPCHAR, kernel), BOOL, BPCHAR, TEXT);
    }
  }

  private static void slicing(FunctionRegistry.Builder registry) {
    for (String name : List.of("substring", "substr")) {
      registry
          .scalar(name)
          .kernel(slice("substring"), TEXT, TEXT, INT4, INT4)
          .neverFails()
          .kernel(slice("substringToEnd"), TEXT, TEXT, INT4);
    }
    registry.scalar("left").neverFails().kernel(slice("left"), TEXT, TEXT, INT4);
    registry.scalar("right").neverFails().kernel(slice("right"), TEXT, TEXT, INT4);
    registry.scalar("split_part").kernel(slice("splitPart"), TEXT, TEXT, TEXT, INT4);
    trim(registry.scalar("btrim"), "trimBoth");
    trim(registry.scalar("ltrim"), "trimStart");
    trim(registry.scalar("rtrim"), "trimEnd");
  }

  private static KernelFactory slice(String methodName) {
    return (_, _) -> Slices.kernel(methodName);
  }

  private static void trim(ScalarEntry entry, String methodName) {
    entry
        .neverFails()
        .kernel(slice(methodName), TEXT, TEXT, TEXT)
        .kernel((_, _) -> Slices.kernel(methodName).withConstant(SqlType.TEXT, SPACE), TEXT, TEXT);
  }

  private static void measuring(FunctionRegistry.Builder registry) {
    for (String name : List.of("length", "char_length", "character_length")) {
      registry
          .scalar(name)
          .neverFails()
          .method(Utf8.class, "count", INT4, TEXT)
          .method(Strings.class, "unpaddedLength", INT4, BPCHAR);
    }
    registry
        .scalar("octet_length")
        .neverFails()
        .kernel(method("octetLength"), INT4, TEXT)
        .kernel(casting(0, SqlType.BPCHAR, method("octetLength")), INT4, BPCHAR);
    registry.scalar("bit_length").kernel(method("bitLength"), INT4, TEXT);
    registry.scalar("ascii").neverFails().kernel(method("ascii"), INT4, TEXT);
    for (String name : List.of("strpos", "position")) {
      registry.scalar(name).neverFails().kernel(method("strpos"), INT4, TEXT, TEXT);
    }
  }

  private static void joining(FunctionRegistry.Builder registry) {
    registry
        .scalar("||")
        .kernel(method("append"), TEXT, TEXT, TEXT)
        .zoned()
        .kernel(casting(0, SqlType.TEXT, method("append")), TEXT, TypeKind.ANYNONARRAY, TEXT)
        .kernel(casting(1, SqlType.TEXT, method("append")), TEXT, TEXT, TypeKind.ANYNONARRAY);
    registry
        .scalar("concat")
        .calledOnNull()
        .variadic()
        .zoned()
        .kernel((arguments, _) -> new ConcatKernel(arguments, false), TEXT, UNKNOWN);
    registry
        .scalar("concat_ws")
        .calledOnNull()
        .variadic()
        .zoned()
        .kernel((arguments, _) -> new ConcatKernel(arguments, true), TEXT, TEXT, UNKNOWN);
  }

  private static void rewriting(FunctionRegistry.Builder registry) {
    for (String name : List.of("lower", "upper", "initcap")) {
      registry.scalar(name).neverFails().method(LetterCase.class, name, TEXT, TEXT);
    }
    for (String name : List.of("reverse", "md5")) {
      registry.scalar(name).neverFails().kernel(method(name), TEXT, TEXT);
    }
    for (String name : List.of("replace", "translate")) {
      registry.scalar(name).kernel(method(name), TEXT, TEXT, TEXT, TEXT);
    }
    registry
        .scalar("overlay")
        .kernel(method("overlay"), TEXT, TEXT, TEXT, INT4, INT4)
        .kernel(method("overlayOwnLength"), TEXT, TEXT, TEXT, INT4);
    registry.scalar("repeat").kernel(method("repeat"), TEXT, TEXT, INT4);
    registry.scalar("chr").kernel(method("chr"), TEXT, INT4);
    pad(registry.scalar("lpad"), "padStart");
    pad(registry.scalar("rpad"), "padEnd");
  }

  private static void pad(ScalarEntry entry, String methodName) {
    KernelFactory withSpaces =
        (_, _) -> MethodKernel.of(Strings.class, methodName).withConstant(SqlType.TEXT, SPACE);
    entry.kernel(method(methodName), TEXT, TEXT, INT4, TEXT).kernel(withSpaces, TEXT, TEXT, INT4);
  }

  private static KernelFactory method(String methodName) {
    return (_, _) -> MethodKernel.of(Strings.class, methodName);
  }

  /** Casts one of at most two arguments before a kernel sees it. A third is the time zone. */
  private static KernelFactory casting(int index, SqlType target, KernelFactory factory) {
    return (expressions, type) -> {
      Kernel cast =
          Casts.kernel(
              expressions.get(index).type(),
              target,
              true,
              expressions.size() > 2 ? Zone.of(expressions) : Zone.UTC);
      Kernel kernel = factory.create(expressions, type);
      return (arguments, rows, scratch) -> {
        Vector[] converted = Arrays.copyOf(arguments, Math.min(arguments.length, 2));
        converted[index] = cast.apply(new Vector[] {arguments[index]}, rows, scratch);
        return kernel.apply(converted, rows, scratch);
      };
    };
  }
}
