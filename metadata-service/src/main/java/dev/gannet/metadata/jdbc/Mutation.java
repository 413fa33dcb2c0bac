package dev.gannet.metadata.jdbc;

import com.apple.foundationdb.Range;
import java.sql.SQLException;

/** A write that waits for its commit's versionstamp. */
@FunctionalInterface
interface Mutation {
  /** Writes, and tells which keys that touched. */
  Range apply(KeyValueTables tables, byte[] stamp) throws SQLException;
}
