package dev.gannet.testing;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import java.util.Properties;

/** A server on loopback that speaks PostgreSQL, with a user who has a database of the same name. */
public record Endpoint(int port, String user) {
  /** A server that is silent for this long fails the test instead of hanging the build. */
  private static final int SILENCE_LIMIT_SECONDS = 300;

  public String url(String database) {
    return "jdbc:postgresql://127.0.0.1:%d/%s?user=%s".formatted(port, database, user);
  }

  public Connection connect() throws SQLException {
    return connect(user, Map.of());
  }

  public Connection connect(String database, Map<String, String> driverOptions)
      throws SQLException {
    Properties properties = new Properties();
    properties.setProperty("socketTimeout", String.valueOf(SILENCE_LIMIT_SECONDS));
    properties.putAll(driverOptions);
    return DriverManager.getConnection(url(database), properties);
  }

  /** Runs one statement in the user's own database. */
  public void execute(String sql) throws SQLException {
    try (Connection connection = connect();
        Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }
}
