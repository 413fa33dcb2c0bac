package dev.gannet.metadata.jdbc;

import java.sql.Connection;
import java.sql.SQLException;

/** What the store needs to know about one kind of database. */
public interface JdbcDialect {
  /** A connection whose transactions each see one snapshot. */
  Connection connectReader() throws SQLException;

  /** A connection whose statements see all that is committed, and whose commits are durable. */
  Connection connectWriter() throws SQLException;

  /** The column type for bytes, which must sort unsigned. */
  String bytesType();

  default PairStatements pairs() {
    return PairStatements.indexingWholeKeys(bytesType());
  }

  /** A {@code RetryableFailure} if the trouble may pass, or else a {@code SqlError}. */
  RuntimeException translate(SQLException failure);

  /** Whether a COMMIT that failed like this has certainly not happened. */
  boolean rolledBack(SQLException failure);
}
