package dev.gannet.coordinator.binder;

import dev.gannet.coordinator.binder.FromBinder.Sources;
import dev.gannet.coordinator.binder.Range.Field;
import dev.gannet.coordinator.bound.Relation;
import dev.gannet.coordinator.bound.Scalar;
import dev.gannet.coordinator.syntax.Expression;
import dev.gannet.coordinator.syntax.FromItem;
import dev.gannet.coordinator.syntax.FromItem.Joined;
import dev.gannet.coordinator.syntax.Name;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.expression.Comparison;
import dev.gannet.core.expression.Form;
import dev.gannet.core.type.SqlType;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Binds one join: its condition, and the columns that USING or NATURAL merges. */
final class JoinBinder {
  private final Scope scope;
  private final List<Field> merged = new ArrayList<>();
  private final List<Field> leftFields = new ArrayList<>();
  private final List<Field> rightFields = new ArrayList<>();

  JoinBinder(Scope scope) {
    this.scope = scope;
  }

  Sources join(Joined join) {
    scope.pass().enter();
    Sources left = new FromBinder(scope).item(join.left());
    boolean lateral = join.kind() == Joined.Kind.INNER || join.kind() == Joined.Kind.LEFT;
    List<Range> before = new ArrayList<>(scope.ranges());
    left.ranges().forEach(range -> before.add(lateral ? range : range.unreadable()));
    Sources right = new FromBinder(scope.seeing(before)).item(join.right());
    List<Range> sides = FromBinder.combine(left.ranges(), right.ranges());
    leftFields.addAll(left.ranges().getLast().fields());
    rightFields.addAll(right.ranges().getLast().fields());
    Scalar condition =
        switch (join.condition()) {
          case FromItem.Cross _ -> Scalar.TRUE;
          case FromItem.Natural _ -> using(commonNames(), join.kind());
          case FromItem.Using using -> using(using.columns(), join.kind());
          case FromItem.On on ->
              new ExpressionBinder(scope.seeing(sides).in(Clause.JOIN))
                  .condition("JOIN/ON", on.condition());
        };
    scope.pass().leave();
    Relation.Join.Kind kind = Relation.Join.Kind.valueOf(join.kind().name());
    return new Sources(
        new Relation.Join(
            kind,
            lateral ? left.relation() : optional(left),
            (join.kind() == Joined.Kind.LEFT || join.kind() == Joined.Kind.FULL)
                ? optional(right)
                : right.relation(),
            condition),
        ranges(join, sides));
  }

  private Relation optional(Sources side) {
    return scope.pass().wholeRows().optional(side, scope.pass());
  }

  /** An alias hides the names within the join. Without one they stay, as qualifiers. */
  private List<Range> ranges(Joined join, List<Range> sides) {
    List<Field> fields =
        new ArrayList<>(Stream.of(merged, leftFields, rightFields).flatMap(List::stream).toList());
    FromItem.Alias alias = join.alias();
    if (alias != null) {
      List<String> names =
          FromBinder.aliased("join expression", fields.stream().map(Field::name).toList(), alias);
      for (int i = 0; i < fields.size(); i++) {
        fields.set(i, fields.get(i).renamed(names.get(i)));
      }
      Range range = Range.of(alias.name().text(), null, fields);
      scope.level().ranges().add(range);
      return List.of(range);
    }
    List<Range> named =
        sides.stream().filter(range -> range.name() != null).map(Range::qualifiedOnly).toList();
    if (join.condition() instanceof FromItem.Using using && using.alias() != null) {
      Range common = Range.of(using.alias().text(), null, merged).qualifiedOnly();
      named = FromBinder.combine(named, List.of(common));
    }
    return FromBinder.combine(named, List.of(Range.of(null, null, fields)));
  }

  private List<Name> commonNames() {
    Set<String> right = rightFields.stream().map(Field::name).collect(Collectors.toSet());
    return leftFields.stream()
        .map(Field::name)
        .filter(right::contains)
        .map(name -> new Name(name, SqlError.NO_POSITION))
        .toList();
  }

  private Scalar using(List<Name> names, Joined.Kind kind) {
    // As in PostgreSQL, errors about these columns point nowhere.
    Expression source = new Expression.Star(List.of(), SqlError.NO_POSITION);
    List<Scalar> equalities = new ArrayList<>();
    for (Name name : names) {
      if (merged.stream().anyMatch(field -> field.name().equals(name.text()))) {
        throw SqlError.of(
            SqlState.DUPLICATE_COLUMN,
            "column name \"%s\" appears more than once in USING clause",
            name.text());
      }
      Field left = take(leftFields, name.text(), "left");
      Field right = take(rightFields, name.text(), "right");
      List.of(left, right)
          .forEach(side -> scope.namespace().pins().use(side, SqlError.NO_POSITION));
      List<Operand> pair =
          List.of(new Operand(left.value(), source), new Operand(right.value(), source));

      equalities.add(
          new Comparisons(scope.coercion())
              .compare(Comparison.EQ, pair.getFirst(), pair.getLast(), SqlError.NO_POSITION));
      merged.add(merge(kind, left, right, Coercion.commonType("JOIN/USING", pair)));
    }
    return Scalars.and(equalities);
  }

  /** Removes the one column of a name from a side. */
  private static Field take(List<Field> fields, String name, String side) {
    List<Field> found = fields.stream().filter(field -> field.name().equals(name)).toList();
    if (found.isEmpty()) {
      throw SqlError.of(
          SqlState.UNDEFINED_COLUMN,
          "column \"%s\" specified in USING clause does not exist in %s table",
          name,
          side);
    } else if (found.size() > 1) {
      throw SqlError.of(
          SqlState.AMBIGUOUS_COLUMN,
          "common column name \"%s\" appears more than once in %s table",
          name,
          side);
    }
    fields.remove(found.getFirst());
    return found.getFirst();
  }

  /** A merged column is that of a side which is never missing. */
  private static Field merge(Joined.Kind kind, Field left, Field right, SqlType type) {
    boolean onlyRightFits = !left.value().type().equals(type) && right.value().type().equals(type);
    return switch (kind) {
      case INNER -> converted(onlyRightFits ? right : left, type);
      case LEFT -> converted(left, type);
      case RIGHT -> converted(right, type);
      case FULL -> {
        List<Scalar> both = List.of(converted(left, type).value(), converted(right, type).value());
        yield new Field(
            left.name(), new Scalar.Apply(Form.COALESCE, both, type), left.label(), 0, 0);
      }
    };
  }

  private static Field converted(Field field, SqlType type) {
    return field.value().type().equals(type)
        ? field
        : new Field(field.name(), Scalars.cast(field.value(), type), field.label(), 0, 0);
  }
}
