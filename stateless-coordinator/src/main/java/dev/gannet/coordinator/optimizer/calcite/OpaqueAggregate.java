package dev.gannet.coordinator.optimizer.calcite;

import dev.gannet.coordinator.optimizer.algebra.Rel;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.ReturnTypes;
import org.apache.calcite.util.Optionality;

/** An aggregate function that Calcite knows nothing about. It tells functions apart by name. */
final class OpaqueAggregate extends SqlAggFunction {
  private final Rel.Measure measure;

  OpaqueAggregate(Rel.Measure measure) {
    super(
        "a" + measure.column().index(),
        null,
        SqlKind.OTHER_FUNCTION,
        ReturnTypes.explicit(Calcite.type(measure.column().type())),
        null,
        null,
        SqlFunctionCategory.USER_DEFINED_FUNCTION,
        false,
        false,
        Optionality.FORBIDDEN);
    this.measure = measure;
  }

  Rel.Measure measure() {
    return measure;
  }
}
