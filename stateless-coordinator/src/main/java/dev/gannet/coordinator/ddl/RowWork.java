package dev.gannet.coordinator.ddl;

import dev.gannet.coordinator.bound.BoundQuery;
import dev.gannet.coordinator.syntax.Expression;
import dev.gannet.core.storage.DataFile;
import dev.gannet.core.storage.StoredColumn;
import dev.gannet.metadata.Constraint;
import dev.gannet.metadata.Index;
import dev.gannet.metadata.Table;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What definitions need of the query engine. Each check throws if some row breaks its rule. */
public interface RowWork {
  /** Adds a query's rows to a table, without checking its keys. */
  void insert(Table table, BoundQuery query);

  /** The one value of a query of one row and column. */
  @Nullable Object value(BoundQuery query);

  void checkNotNull(Table table, StoredColumn column);

  void checkCondition(Table table, Constraint check);

  void checkUnique(Table table, Index index);

  /**
   * Writes a table's rows anew for another definition, and gives the files. New columns take their
   * defaults, and generated ones are computed again.
   *
   * @param using by column id, what a retyped column is computed from if not from its old value
   */
  List<DataFile> rewrite(Table before, Table after, Map<Integer, Expression> using);
}
