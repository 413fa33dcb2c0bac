package dev.gannet.benchmarks.tpch;

import dev.gannet.benchmarks.race.DuckDb;
import dev.gannet.benchmarks.race.Engine;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;

/** The tables as text files in a directory, so that all engines load the very same bytes. */
public record TpchFiles(Path directory) {
  public static TpchFiles generate(TpchData data, Path directory) throws IOException {
    TpchFiles files = new TpchFiles(directory);
    for (Table table : Table.values()) {
      files.write(data, table);
    }
    return files;
  }

  public void write(TpchData data, Table table) throws IOException {
    try (OutputStream out = Files.newOutputStream(text(table))) {
      data.write(table, out);
    }
  }

  public Path text(Table table) {
    return directory.resolve(table.sqlName() + ".tbl");
  }

  /** Loads tables in DuckDB's own format, and checkpoints them so that they are compressed. */
  public void loadInto(Engine duckDb) throws SQLException {
    for (Table table : Table.values()) {
      duckDb.execute(table.createSql());
      copyInto(duckDb, table);
    }
    duckDb.execute("CHECKPOINT");
  }

  void copyInto(Engine duckDb, Table table) throws SQLException {
    duckDb.execute(DuckDb.copySql(table.sqlName(), text(table)));
  }

  /** Has a loaded DuckDB write its tables as Parquet, and gives another one views of the files. */
  public void exportParquet(Engine loaded, Engine reader) throws SQLException {
    for (Table table : Table.values()) {
      String file = DuckDb.literal(directory.resolve(table.sqlName() + ".parquet"));
      loaded.execute("COPY %s TO %s (FORMAT parquet)".formatted(table.sqlName(), file));
      reader.execute("CREATE VIEW %s AS FROM read_parquet(%s)".formatted(table.sqlName(), file));
    }
  }
}
