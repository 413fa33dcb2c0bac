package dev.gannet.coordinator.binder;

import dev.gannet.coordinator.bound.Scalar;
import dev.gannet.coordinator.bound.Variable;
import dev.gannet.coordinator.parser.Parser;
import dev.gannet.coordinator.syntax.Expression;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.expression.Form;
import dev.gannet.core.expression.Signature;
import dev.gannet.core.storage.StoredColumn;
import dev.gannet.core.type.Bytes;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.type.UserType;
import dev.gannet.functions.cast.DomainCheck;
import dev.gannet.functions.registry.FunctionRegistry;
import dev.gannet.functions.registry.Volatility;
import dev.gannet.metadata.Constraint;
import dev.gannet.metadata.DefinedType;
import dev.gannet.metadata.StoredSql;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Applies the defaults and constraints of domains, which the catalog holds and their types do not.
 */
final class DomainBinder {
  private final Scope scope;

  DomainBinder(Scope scope) {
    this.scope = scope;
  }

  /** The domain that a type is, then those that it is declared over. */
  private List<DefinedType> chain(SqlType type) {
    List<DefinedType> chain = new ArrayList<>();
    for (UserType domain = type.domain(); domain != null; ) {
      Optional<DefinedType> found =
          scope.namespace().catalog().object(domain.oid(), DefinedType.class);
      found.ifPresent(chain::add);
      domain = found.map(DefinedType::base).map(SqlType::domain).orElse(null);
    }
    return chain;
  }

  private boolean isConstrained(SqlType type) {
    return chain(type).stream().anyMatch(domain -> !domain.constraints().isEmpty());
  }

  /** What a column of a type holds when neither the statement nor the column gives a value. */
  Scalar defaultOf(StoredColumn column) {
    return chain(column.type()).stream()
        .flatMap(domain -> Stream.ofNullable(domain.defaultValue()))
        .findFirst()
        .map(
            sql ->
                StoredExpressions.assigned(
                        place(Pins.of(sql), Clause.DEFAULT),
                        Parser.parseExpression(sql.text()),
                        column)
                    .value())
        .orElseGet(() -> Scalars.nullOf(column.type()));
  }

  /**
   * A value that raises an error where it breaks a constraint of its type.
   *
   * @param applies the rows in which it is tested
   */
  Scalar checked(Scalar value, SqlType type, Scalar applies) {
    if (type.base().contains(this::isConstrained)) {
      throw SqlError.unsupported("a domain with constraints within an array or a row");
    }
    List<Scalar> arguments = new ArrayList<>(List.of(value));
    for (DefinedType domain : chain(type).reversed()) {
      for (Constraint constraint :
          domain.constraints().stream()
              .sorted(Comparator.comparing(Constraint::type).thenComparing(Constraint::name))
              .toList()) {
        StoredSql sql = constraint.condition();
        Scalar holds =
            sql == null
                ? Scalars.not(Scalars.test(Form.IS_NULL, value))
                : condition(Pins.of(sql), Parser.parseExpression(sql.text()), value, type.base());
        arguments.add(
            applies.equals(Scalar.TRUE) ? holds : Scalars.or(List.of(Scalars.not(applies), holds)));
        arguments.add(
            new Scalar.Constant(sql == null ? null : Bytes.of(constraint.name()), SqlType.TEXT));
      }
    }
    if (arguments.size() > 1 && !isRepeatable(value)) {
      throw SqlError.unsupported(
              "casting a volatile expression or a subquery to a domain with constraints")
          .hint("Compute it in a subquery in FROM.");
    }
    return arguments.size() == 1 ? value : new Scalar.Apply(DomainCheck.SIGNATURE, arguments, type);
  }

  private static boolean isRepeatable(Scalar value) {
    if (value instanceof Scalar.Apply apply) {
      boolean changes =
          apply.operator() instanceof Signature signature
              && FunctionRegistry.builtIn().scalar(signature).volatility() == Volatility.VOLATILE;
      return !changes && apply.arguments().stream().allMatch(DomainBinder::isRepeatable);
    }
    return value instanceof Variable
        || value instanceof Scalar.Constant
        || value instanceof Scalar.Parameter;
  }

  /** A constraint's condition, with a value in the place of {@code VALUE}. */
  Scalar condition(Pins pins, Expression tree, Scalar value, SqlType type) {
    Variable own = scope.pass().variable("value", type);
    Range range = Range.of(null, null, List.of(new Range.Field("value", own, "VALUE", 0, 0)));
    Scope place = place(pins, Clause.CHECK).seeing(List.of(range));
    int mark = scope.references().mark();
    Scalar condition = new ExpressionBinder(place).condition("CHECK", tree);
    scope.references().close(mark, place.level());
    return StoredExpressions.substitute(condition, Map.of(own, value));
  }

  private Scope place(Pins pins, Clause clause) {
    return Scope.root(scope.pass(), scope.namespace().with(pins)).in(clause);
  }
}
