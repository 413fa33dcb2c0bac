package dev.gannet.coordinator.binder;

import dev.gannet.coordinator.bound.Scalar;
import dev.gannet.metadata.SchemaObject;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A FROM item as names see it.
 *
 * @param name null for a join or subquery without an alias
 * @param relation the table or view that it reads, if any
 * @param exposed whether its columns can be named without a qualifier; those of a join's sides are
 *     reached through the join
 * @param readable false for the left side of a RIGHT or FULL join, as seen from a LATERAL right
 *     side
 */
record Range(
    @Nullable String name,
    @Nullable SchemaObject relation,
    List<Field> fields,
    boolean exposed,
    boolean readable) {

  /**
   * One column.
   *
   * @param value a variable; or, for a column that USING has merged, an expression over variables
   * @param label its name with its table's, for messages
   */
  record Field(String name, Scalar value, String label, int tableOid, int columnNumber) {
    Field renamed(String other) {
      return new Field(other, value, label, tableOid, columnNumber);
    }
  }

  static Range of(@Nullable String name, @Nullable SchemaObject relation, List<Field> fields) {
    return new Range(name, relation, fields, true, true);
  }

  Range qualifiedOnly() {
    return new Range(name, relation, fields, false, readable);
  }

  Range unreadable() {
    return new Range(name, relation, fields, exposed, false);
  }

  List<Field> fieldsNamed(String column) {
    List<Field> found = new ArrayList<>(1);
    for (Field field : fields) {
      if (field.name().equals(column)) {
        found.add(field);
      }
    }
    return found;
  }
}
