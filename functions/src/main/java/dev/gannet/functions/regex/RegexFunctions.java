package dev.gannet.functions.regex;

import static dev.gannet.core.type.TypeKind.BOOL;
import static dev.gannet.core.type.TypeKind.INT4;
import static dev.gannet.core.type.TypeKind.TEXT;
import static dev.gannet.core.type.TypeKind.TEXT_ARRAY;

import dev.gannet.core.expression.Signature;
import dev.gannet.core.type.ArrayValue;
import dev.gannet.core.type.Bytes;
import dev.gannet.core.type.TypeKind;
import dev.gannet.functions.kernel.RowKernel;
import dev.gannet.functions.registry.FunctionRegistry;
import dev.gannet.functions.registry.SetFunction;
import dev.gannet.functions.set.ListKernel;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;

/** Declares the functions that take regular expressions. The operators are declared with LIKE's. */
public final class RegexFunctions {
  private static final Set<String> INTEGERS = Set.of("start", "N", "endoption", "subexpr");

  private final FunctionRegistry.Builder registry;

  private RegexFunctions(FunctionRegistry.Builder registry) {
    this.registry = registry;
  }

  public static void register(FunctionRegistry.Builder registry) {
    RegexFunctions family = new RegexFunctions(registry);
    family.scalar("regexp_like", BOOL, call -> call::like, 2, "flags");
    family.scalar("regexp_count", INT4, call -> call::count, 2, "start", "flags");
    family.scalar(
        "regexp_instr",
        INT4,
        call -> call::position,
        2,
        "start",
        "N",
        "endoption",
        "flags",
        "subexpr");
    family.scalar("regexp_substr", TEXT, call -> call::part, 2, "start", "N", "flags", "subexpr");
    family.scalar("regexp_match", TEXT_ARRAY, call -> call::match, 2, "flags");
    family.scalar("regexp_replace", TEXT, call -> call::replace, 3, "replacement", "flags");
    family.scalar(
        "regexp_replace", TEXT, call -> call::replace, 4, "replacement", "start", "N", "flags");
    family.scalar(
        "regexp_split_to_array",
        TEXT_ARRAY,
        call -> row -> ArrayValue.of(call.split(row)),
        2,
        "flags");
    family.scalar("substring", TEXT, call -> call::substring, 2, "escape");
    family.set("regexp_matches", TEXT_ARRAY, RegexCall::matches);
    family.set("regexp_split_to_table", TEXT, (call, row) -> call.split(row).stream());
    registry
        .scalar("similar_to_escape")
        .method(SimilarPatterns.class, "withBackslash", TEXT, TEXT)
        .method(SimilarPatterns.class, "translate", TEXT, TEXT, TEXT);
  }

  /** Declares an overload for each number of arguments, from the fewest up. */
  private void scalar(
      String name,
      TypeKind result,
      Function<RegexCall, RowKernel.Body> body,
      int fewest,
      String... further) {
    List<String> all = Stream.concat(Stream.of("string", "pattern"), Stream.of(further)).toList();
    for (int count = fewest; count <= all.size(); count++) {
      List<String> parameters = all.subList(0, count);
      registry
          .scalar(name)
          .parameters(parameters.toArray(String[]::new))
          .rows(_ -> body.apply(new RegexCall(name, parameters)), result, kinds(parameters));
    }
  }

  private void set(
      String name, TypeKind result, BiFunction<RegexCall, RowKernel.Row, Stream<Bytes>> body) {
    for (List<String> parameters :
        List.of(List.of("string", "pattern"), List.of("string", "pattern", "flags"))) {
      registry.add(
          SetFunction.of(
              Signature.of(name, kinds(parameters)),
              result,
              (_, _) -> {
                RegexCall call = new RegexCall(name, parameters);
                return new ListKernel(row -> body.apply(call, row).toList());
              }));
    }
  }

  private static TypeKind[] kinds(List<String> parameters) {
    return parameters.stream()
        .map(name -> INTEGERS.contains(name) ? INT4 : TEXT)
        .toArray(TypeKind[]::new);
  }
}
