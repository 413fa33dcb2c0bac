package dev.gannet.metadata.jdbc;

/**
 * The SQL for the table of keys and values, which depends on what a database can index. A range is
 * given as two parameters, its start and its end; a read also takes a limit.
 */
public record PairStatements(
    String create, String set, String clear, String ascending, String descending) {
  /** For a database whose primary keys may be as long as ours. */
  static PairStatements indexingWholeKeys(String bytesType) {
    String within = "FROM gannet_pairs WHERE k >= ? AND k < ?";
    return new PairStatements(
        "CREATE TABLE IF NOT EXISTS gannet_pairs (k %1$s PRIMARY KEY, v %1$s NOT NULL)"
            .formatted(bytesType),
        "INSERT INTO gannet_pairs VALUES (?, ?) ON CONFLICT (k) DO UPDATE SET v = excluded.v",
        "DELETE " + within,
        "SELECT k, v " + within + " ORDER BY k LIMIT ?",
        "SELECT k, v " + within + " ORDER BY k DESC LIMIT ?");
  }
}
