package dev.gannet.coordinator.binder;

import dev.gannet.coordinator.syntax.Expression;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The names that PostgreSQL gives to output columns without a label. */
final class ColumnNames {
  private static final String NAMELESS = "?column?";

  private ColumnNames() {}

  /** Takes the name of each scalar subquery's column, by the subquery's position. */
  static String of(Expression expression, Map<Integer, String> subqueries) {
    String own = ownName(expression, subqueries);
    if (own != null) {
      return own;
    } else if (expression instanceof Expression.Subscripted selection) {
      return of(selection.operand(), subqueries);
    } else if (expression instanceof Expression.TypeCast cast) {
      return cast.type().name().name();
    }
    return expression instanceof Expression.CaseWhen ? "case" : NAMELESS;
  }

  /** A name that is kept through a cast, and from the ELSE of a CASE. */
  private static @Nullable String ownName(Expression expression, Map<Integer, String> subqueries) {
    return switch (expression) {
      case Expression.ColumnName column -> column.name().name();
      case Expression.Call call -> call.name().name();
      case Expression.Choice choice -> choice.kind().name().toLowerCase(Locale.ROOT);
      case Expression.SessionKeyword keyword -> keyword.keyword();
      case Expression.ArrayConstructor _, Expression.ArrayQuery _ -> "array";
      case Expression.Row _ -> "row";
      case Expression.FieldOf field -> field.field();
      case Expression.Standard standard -> standard.name();
      case Expression.Star star -> star.qualifiers().isEmpty() ? null : star.qualifiers().getLast();
      case Expression.Subscripted selection -> ownName(selection.operand(), subqueries);
      case Expression.Collated collated -> ownName(collated.operand(), subqueries);
      case Expression.ExistsQuery _ -> "exists";
      case Expression.ScalarQuery query -> subqueries.get(query.position());
      case Expression.TypeCast cast -> ownName(cast.operand(), subqueries);
      case Expression.CaseWhen when ->
          when.otherwise() == null ? null : ownName(when.otherwise(), subqueries);
      default -> null;
    };
  }
}
