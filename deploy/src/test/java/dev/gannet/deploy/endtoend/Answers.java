package dev.gannet.deploy.endtoend;

import dev.gannet.testing.Endpoint;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.stream.Stream;

/** Looks at a server from outside. */
final class Answers {
  private Answers() {}

  /** The first value of a query, in a session of its own. */
  static String text(Endpoint server, String query) throws SQLException {
    try (Connection connection = server.connect();
        Statement statement = connection.createStatement()) {
      return text(statement, query);
    }
  }

  static String text(Statement statement, String query) throws SQLException {
    try (ResultSet rows = statement.executeQuery(query)) {
      rows.next();
      return rows.getString(1);
    }
  }

  /** The Parquet files under a data directory. */
  static List<Path> dataFiles(Path data) {
    try (Stream<Path> files = Files.walk(data.resolve("store"))) {
      return files.filter(path -> path.toString().endsWith(".parquet")).sorted().toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
