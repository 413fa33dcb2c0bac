/**
 * Owns the statements that define schemas and what is in them: it checks them, takes their locks
 * and turns them into edits of the catalog. It reads and writes rows only through {@link
 * dev.gannet.coordinator.ddl.RowWork}.
 */
@NullMarked
package dev.gannet.coordinator.ddl;

import org.jspecify.annotations.NullMarked;
