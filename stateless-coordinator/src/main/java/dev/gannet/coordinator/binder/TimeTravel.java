package dev.gannet.coordinator.binder;

import dev.gannet.coordinator.syntax.Expression;
import dev.gannet.coordinator.syntax.QualifiedName;
import dev.gannet.core.error.SqlError;
import dev.gannet.metadata.Table;

/**
 * Finds the tables of FOR SYSTEM_TIME AS OF. Their columns depend on the time, so it is computed
 * while binding.
 */
public interface TimeTravel {
  /** For text that is stored, and must mean the same whenever it is bound. */
  TimeTravel NONE =
      (name, _) -> {
        throw SqlError.unsupported("FOR SYSTEM_TIME in a view").at(name.position());
      };

  /** A table as it was, and the OID by which a scan asks for the rows that it had. */
  record PastTable(Table table, int scanOid) {}

  PastTable table(QualifiedName name, Expression time);
}
