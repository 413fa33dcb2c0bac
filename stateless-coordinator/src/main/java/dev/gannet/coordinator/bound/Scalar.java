package dev.gannet.coordinator.bound;

import dev.gannet.core.expression.Operator;
import dev.gannet.core.type.SqlType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A bound scalar expression. */
public sealed interface Scalar
    permits Variable,
        Scalar.Constant,
        Scalar.Parameter,
        Scalar.Apply,
        Scalar.Subquery,
        Scalar.Exists,
        Scalar.Any,
        Scalar.Inlined {
  Constant TRUE = new Constant(1L, SqlType.BOOL);

  SqlType type();

  /** A value of the class that its type's representation names. */
  record Constant(@Nullable Object value, SqlType type) implements Scalar {}

  /** A value fixed for one execution: the client's from index 0, then those of the session. */
  record Parameter(int index, SqlType type) implements Scalar {}

  /** An operator applied to arguments that have exactly the types it takes. */
  record Apply(Operator operator, List<Scalar> arguments, SqlType type) implements Scalar {}

  /** The one column of a query's one row: NULL for no row, an error for two. */
  record Subquery(Relation query) implements Scalar {
    @Override
    public SqlType type() {
      return query.outputs().getFirst().type();
    }
  }

  /** Whether a query has a row. */
  record Exists(Relation query) implements Scalar {
    @Override
    public SqlType type() {
      return SqlType.BOOL;
    }
  }

  /**
   * The three-valued OR of a test over a query's rows. The test reads the query's outputs and the
   * variables around it, and holds no subquery that is correlated to the query. IN is this with an
   * equality, and ALL is its negation with the test negated.
   */
  record Any(Relation query, Scalar test) implements Scalar {
    @Override
    public SqlType type() {
      return SqlType.BOOL;
    }
  }

  /**
   * A call of a SQL function whose body could not simply take its arguments' places.
   *
   * @param function its OID
   * @param parameters the variables by which the body reads the arguments
   */
  record Inlined(int function, List<Variable> parameters, List<Scalar> arguments, Scalar body)
      implements Scalar {
    @Override
    public SqlType type() {
      return body.type();
    }
  }
}
