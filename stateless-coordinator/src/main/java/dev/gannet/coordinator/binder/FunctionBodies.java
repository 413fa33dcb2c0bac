package dev.gannet.coordinator.binder;

import dev.gannet.coordinator.syntax.Expression;
import dev.gannet.coordinator.syntax.Query;
import dev.gannet.coordinator.syntax.Written;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.type.SqlType;
import dev.gannet.metadata.StoredSql;
import dev.gannet.metadata.UserFunction;
import java.util.Set;

/** Checks the texts of a SQL function as it is defined, and pins their names. */
public final class FunctionBodies {
  private final Namespace namespace;

  public FunctionBodies(Namespace namespace) {
    this.namespace = namespace;
  }

  /** A body that is not quoted, which keeps meaning what it means now. */
  public StoredSql pinned(UserFunction function, Written<Query> body) {
    Pins pins = Pins.noting();
    new FunctionBody(root(pins), function, body.tree());
    return pins.store(body);
  }

  public void check(UserFunction function) {
    FunctionBody.of(root(Pins.NONE), function, SqlError.NO_POSITION);
  }

  /** The default of an argument. */
  public StoredSql fallback(Written<Expression> value, SqlType type) {
    Pins pins = Pins.noting();
    FunctionBody.fallback(root(pins), value.tree(), type);
    return pins.store(value);
  }

  private Scope root(Pins pins) {
    return Scope.root(new Pass(ParameterTypes.NONE, Set.of()), namespace.with(pins));
  }
}
