package dev.gannet.coordinator.optimizer;

import dev.gannet.core.expression.Expr;
import dev.gannet.core.storage.StoredColumn;
import java.util.List;

/**
 * One reading of a table, for which the dispatcher hands out splits.
 *
 * @param id the id of the plan's scan node
 * @param filter over {@code columns}; it may hold parameters
 */
public record TableScan(int id, int tableOid, List<StoredColumn> columns, Expr filter) {}
