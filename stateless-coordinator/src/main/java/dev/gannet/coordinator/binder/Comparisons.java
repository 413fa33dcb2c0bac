package dev.gannet.coordinator.binder;

import dev.gannet.coordinator.bound.Scalar;
import dev.gannet.core.expression.Comparison;
import dev.gannet.core.expression.Form;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.type.TypeKind;
import dev.gannet.functions.cast.TypeCategory;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Binds the comparison of two values: picks the types to compare in, and converts to them. */
final class Comparisons {
  /** PostgreSQL compares any two kinds of one of these families without a cast. */
  private static final List<List<TypeKind>> FAMILIES =
      List.of(
          List.of(TypeKind.BOOL),
          List.of(TypeKind.INT2, TypeKind.INT4, TypeKind.INT8),
          List.of(TypeKind.FLOAT4, TypeKind.FLOAT8),
          List.of(TypeKind.NUMERIC),
          List.of(TypeKind.BPCHAR),
          List.of(TypeKind.TEXT),
          List.of(TypeKind.DATE, TypeKind.TIMESTAMP),
          List.of(TypeKind.INTERVAL));

  private static final Set<List<TypeKind>> CANDIDATES =
      FAMILIES.stream()
          .flatMap(kinds -> kinds.stream().flatMap(a -> kinds.stream().map(b -> List.of(a, b))))
          .collect(Collectors.toUnmodifiableSet());

  private static final Map<String, Comparison> BY_SYMBOL =
      Stream.of(Comparison.values())
          .collect(Collectors.toUnmodifiableMap(Comparison::symbol, Function.identity()));

  private final Coercion coercion;

  Comparisons(Coercion coercion) {
    this.coercion = coercion;
  }

  static @Nullable Comparison of(String symbol) {
    return BY_SYMBOL.get(symbol);
  }

  Scalar compare(Comparison comparison, Operand left, Operand right, int position) {
    return new Scalar.Apply(comparison, sides(comparison, left, right, position), SqlType.BOOL);
  }

  Scalar notDistinct(Operand left, Operand right, int position) {
    List<Scalar> sides = sides(Comparison.EQ, left, right, position);
    return new Scalar.Apply(Form.NOT_DISTINCT, sides, SqlType.BOOL);
  }

  /** Whether a value is among others, which are all of one kind. */
  Scalar in(Operand value, List<Operand> list, int position) {
    List<TypeKind> kinds = kinds(Comparison.EQ, value, list.getFirst(), position);
    List<Scalar> arguments = new ArrayList<>();
    arguments.add(comparable(value, kinds.getFirst(), kinds.getLast()));
    for (Operand item : list) {
      arguments.add(comparable(item, kinds.getLast(), kinds.getFirst()));
    }
    return new Scalar.Apply(Form.IN, arguments, SqlType.BOOL);
  }

  /** The kinds that PostgreSQL's operator for these two takes. */
  static List<TypeKind> kinds(Comparison comparison, Operand left, Operand right, int position) {
    List<TypeKind> given = List.of(left.kind(), right.kind());
    return CANDIDATES.contains(given)
        ? given
        : new Invocation(comparison.symbol(), given, true, position).choose(CANDIDATES);
  }

  private List<Scalar> sides(Comparison comparison, Operand left, Operand right, int position) {
    List<TypeKind> kinds = kinds(comparison, left, right, position);
    return List.of(
        comparable(left, kinds.getFirst(), kinds.getLast()),
        comparable(right, kinds.getLast(), kinds.getFirst()));
  }

  /** One side, which the operator takes as {@code kind}, as {@link Comparison} needs it. */
  private Scalar comparable(Operand operand, TypeKind kind, TypeKind otherKind) {
    boolean heldAsText =
        kind == TypeKind.TEXT && TypeCategory.of(operand.kind()) == TypeCategory.STRING;
    Scalar value = heldAsText ? operand.value() : coercion.toKind(operand, kind);
    if (otherKind == TypeKind.FLOAT8 || otherKind == TypeKind.TIMESTAMP) {
      return kind == otherKind ? value : Scalars.cast(value, SqlType.of(otherKind));
    }
    return Scalars.unpadded(value);
  }
}
