package dev.gannet.coordinator.binder;

import dev.gannet.core.type.SqlType;
import dev.gannet.core.type.TypeKind;
import dev.gannet.functions.cast.TypeCategory;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.function.BiPredicate;

/**
 * PostgreSQL's choice among overloads, as its manual's chapter on type conversion gives it. A
 * candidate is the list of the kinds that it takes.
 */
final class Overloads {
  private Overloads() {}

  /** The best candidates: none if nothing fits, and several if the call is ambiguous. */
  static List<List<TypeKind>> best(
      List<SqlType> types, Collection<List<TypeKind>> candidates, boolean operator) {
    List<SqlType> assumed = withKnownType(types);
    List<TypeKind> arguments = types.stream().map(SqlType::kind).toList();
    List<TypeKind> exact = operator ? assumed.stream().map(SqlType::kind).toList() : arguments;
    if (candidates.contains(exact) && accepts(exact, types)) {
      return List.of(exact);
    }
    List<List<TypeKind>> best =
        candidates.stream().filter(candidate -> accepts(candidate, types)).toList();
    best = withMost(best, arguments, (argument, taken) -> argument == taken);
    best = withMost(best, arguments, Overloads::isSameOrPreferred);
    if (best.size() > 1 && arguments.contains(TypeKind.UNKNOWN)) {
      best = byCategoryOfUntyped(best, arguments);
    }
    List<List<TypeKind>> fitting =
        best.stream().filter(candidate -> accepts(candidate, assumed)).toList();
    return fitting.size() == 1 ? fitting : best;
  }

  /** If the typed arguments are all of one type, takes the untyped ones to be of it too. */
  private static List<SqlType> withKnownType(List<SqlType> arguments) {
    List<SqlType> known =
        arguments.stream()
            .filter(type -> type.kind() != TypeKind.UNKNOWN)
            .map(SqlType::withoutModifier)
            .distinct()
            .toList();
    return known.size() == 1 ? Collections.nCopies(arguments.size(), known.getFirst()) : arguments;
  }

  private static boolean accepts(List<TypeKind> candidate, List<SqlType> arguments) {
    return Polymorphism.resolve(candidate, arguments) != null;
  }

  private static boolean isSameOrPreferred(TypeKind argument, TypeKind taken) {
    return argument == taken
        || (TypeCategory.isPreferred(taken) && TypeCategory.of(taken) == TypeCategory.of(argument));
  }

  private static List<List<TypeKind>> withMost(
      List<List<TypeKind>> candidates,
      List<TypeKind> arguments,
      BiPredicate<TypeKind, TypeKind> match) {
    int most = candidates.stream().mapToInt(c -> count(c, arguments, match)).max().orElse(0);
    return candidates.stream().filter(c -> count(c, arguments, match) == most).toList();
  }

  private static int count(
      List<TypeKind> candidate, List<TypeKind> arguments, BiPredicate<TypeKind, TypeKind> match) {
    int count = 0;
    for (int i = 0; i < arguments.size(); i++) {
      count += match.test(arguments.get(i), candidate.get(i)) ? 1 : 0;
    }
    return count;
  }

  /**
   * An untyped argument is a string if any candidate takes one there, and otherwise of the category
   * on which all agree; of the preferred type, if any takes that.
   */
  private static List<List<TypeKind>> byCategoryOfUntyped(
      List<List<TypeKind>> candidates, List<TypeKind> arguments) {
    List<List<TypeKind>> kept = new ArrayList<>(candidates);
    for (int i = 0; i < arguments.size(); i++) {
      if (arguments.get(i) == TypeKind.UNKNOWN) {
        int place = i;
        List<TypeKind> wanted = wanted(candidates.stream().map(c -> c.get(place)).toList());
        if (wanted.isEmpty()) {
          return candidates;
        }
        kept.removeIf(candidate -> !wanted.contains(candidate.get(place)));
      }
    }
    return kept.isEmpty() ? candidates : kept;
  }

  private static List<TypeKind> wanted(List<TypeKind> taken) {
    List<TypeKind> strings =
        taken.stream().filter(kind -> TypeCategory.of(kind) == TypeCategory.STRING).toList();
    if (strings.isEmpty() && taken.stream().map(TypeCategory::of).distinct().count() > 1) {
      return List.of();
    }
    List<TypeKind> category = strings.isEmpty() ? taken : strings;
    List<TypeKind> preferred = category.stream().filter(TypeCategory::isPreferred).toList();
    return preferred.isEmpty() ? category : preferred;
  }
}
