package dev.gannet.coordinator.binder;

import dev.gannet.coordinator.binder.References.Reference;
import dev.gannet.coordinator.bound.Relation;
import dev.gannet.coordinator.bound.Relation.Assignment;
import dev.gannet.coordinator.bound.Relation.Measure;
import dev.gannet.coordinator.bound.Scalar;
import dev.gannet.coordinator.bound.Variable;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.expression.Signature;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.type.TypeKind;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Groups a query's rows, and rewrites the expressions above to read the groups. */
final class Grouping {
  private final Scope scope;

  /**
   * A key that is a plain column stays its own variable, so that subqueries can read it as it is.
   */
  private final List<Assignment> keys = new ArrayList<>();

  Grouping(Scope scope, List<Scalar> values) {
    this.scope = scope;
    for (Scalar value : values) {
      boolean own =
          value instanceof Variable column && isInputColumn(scope.references().of(column));
      keys.add(
          own
              ? key(scope.pass(), (Variable) value)
              : new Assignment(scope.pass().variable("?column?", value.type()), value));
    }
  }

  /** A key that holds padding takes the value of one row of its group, so it is a new variable. */
  private static Assignment key(Pass pass, Variable column) {
    boolean padded = column.type().holdsPadding();
    return new Assignment(padded ? pass.variable(column.name(), column.type()) : column, column);
  }

  Relation over(Relation input) {
    return aggregate(scope.pass(), input, keys, scope.level().measures());
  }

  /** A query without its duplicate rows. */
  static Output distinct(Pass pass, Output output) {
    if (output.columns().isEmpty()) {
      Scalar one = new Scalar.Constant(1L, SqlType.INT8);
      return output.with(new Relation.Limit(output.relation(), Scalars.nullOf(SqlType.INT8), one));
    }
    List<Assignment> keys = output.variables().stream().map(column -> key(pass, column)).toList();
    List<Output.Item> columns = new ArrayList<>();
    for (Output.Item column : output.columns()) {
      columns.add(column.as(keys.get(columns.size()).variable()));
    }
    Output groups = new Output(aggregate(pass, output.relation(), keys, List.of()), columns);
    return groups.with(Relations.keep(groups.relation(), groups.variables()));
  }

  /** A key that holds padding groups by its text alone, and shows one of its group's values. */
  private static Relation aggregate(
      Pass pass, Relation input, List<Assignment> keys, List<Measure> measures) {
    List<Assignment> compared = new ArrayList<>();
    List<Measure> computed = new ArrayList<>(measures);
    for (Assignment key : keys) {
      Variable variable = key.variable();
      if (variable.type().holdsPadding()) {
        Variable text = pass.variable(variable.name(), SqlType.TEXT);
        compared.add(new Assignment(text, Scalars.unpadded(key.value())));
        Signature min = Signature.of("min", TypeKind.BPCHAR);
        computed.add(new Measure(variable, min, List.of(key.value()), false, Scalar.TRUE));
      } else {
        compared.add(key);
      }
    }
    return new Relation.Aggregate(input, compared, computed);
  }

  /** Replaces keys by their variables. Any other use of the input's columns is an error. */
  Scalar rewrite(Scalar scalar) {
    if (scalar instanceof Scalar.Constant || scalar instanceof Scalar.Parameter) {
      return scalar;
    }
    for (Assignment key : keys) {
      if (scope.level().equivalence().same(key.value(), scalar)) {
        return key.variable();
      }
    }
    return switch (scalar) {
      case Scalar.Constant _, Scalar.Parameter _ -> scalar;
      case Variable variable -> checked(variable);
      case Scalar.Apply apply -> {
        List<Scalar> arguments = new ArrayList<>();
        for (Scalar argument : apply.arguments()) {
          arguments.add(rewrite(argument));
        }
        yield new Scalar.Apply(apply.operator(), arguments, apply.type());
      }
      case Scalar.Subquery subquery -> new Scalar.Subquery(checked(subquery.query()));
      case Scalar.Exists exists -> new Scalar.Exists(checked(exists.query()));
      case Scalar.Any any -> new Scalar.Any(checked(any.query()), rewrite(any.test()));
    };
  }

  private Variable checked(Variable variable) {
    Reference use = scope.references().of(variable);
    if (use != null && isInputColumn(use)) {
      throw SqlError.of(
              SqlState.GROUPING_ERROR,
              "column \"%s\" must appear in the GROUP BY clause or be used in an aggregate"
                  + " function",
              use.label())
          .at(use.position());
    }
    return variable;
  }

  private Relation checked(Relation subquery) {
    for (Reference use : scope.references().correlations(subquery)) {
      if (isInputColumn(use) && keys.stream().noneMatch(k -> k.value().equals(use.variable()))) {
        throw SqlError.of(
                SqlState.GROUPING_ERROR,
                "subquery uses ungrouped column \"%s\" from outer query",
                use.label())
            .at(use.position());
      } else if (isInputColumn(use) && use.variable().type().holdsPadding()) {
        throw SqlError.unsupported("a subquery on a grouped column of type bpchar")
            .hint("Cast the column to text in the FROM clause.")
            .at(use.position());
      }
    }
    return subquery;
  }

  private boolean isInputColumn(@Nullable Reference use) {
    return use != null && use.kind() == References.Kind.COLUMN && use.level() == scope.level();
  }
}
