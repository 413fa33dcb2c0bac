package dev.gannet.deploy.clients;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import dev.gannet.deploy.testing.TestServer;
import dev.gannet.testing.Endpoint;
import dev.gannet.testing.Postgres;
import dev.gannet.testing.Run;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/**
 * One small database, made from the same script on Gannet and on PostgreSQL, by a role of the same
 * name.
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class Colony {
  private static final String ROLE = "gannet";

  private TestServer server;
  Endpoint gannet;
  Endpoint postgres;
  String database;

  @BeforeAll
  void create(@TempDir Path data) throws SQLException, IOException {
    Endpoint peer = Postgres.shared().endpoint();
    peer.execute(
        "DO $$ BEGIN CREATE ROLE gannet SUPERUSER LOGIN; EXCEPTION WHEN duplicate_object THEN END"
            + " $$");
    postgres = new Endpoint(peer.port(), ROLE);
    server = TestServer.start(data, 2);
    gannet = server.endpoint();
    database = newDatabase();
    String script = Resources.toString(Resources.getResource("clients/colony.sql"), UTF_8);
    for (Endpoint side : List.of(gannet, postgres)) {
      psql(side, database, "--set=ON_ERROR_STOP=1", "--command=" + script).successfulOutput();
    }
  }

  @AfterAll
  void stop() throws IOException {
    server.close();
  }

  /** Makes an empty database on both sides. */
  String newDatabase() throws SQLException {
    String name = "colony_" + UUID.randomUUID().toString().substring(0, 8);
    gannet.execute("CREATE DATABASE " + name);
    Postgres.shared().endpoint().execute("CREATE DATABASE " + name + " OWNER " + ROLE);
    return name;
  }

  static Run psql(Endpoint side, String database, String... arguments) {
    return run(
        "psql",
        side,
        database,
        Stream.concat(Stream.of("--no-psqlrc"), Stream.of(arguments)).toArray(String[]::new));
  }

  /** Runs one of PostgreSQL's client programs. */
  static Run run(String program, Endpoint side, String database, String... arguments) {
    ProcessBuilder command = new ProcessBuilder(Postgres.psql().resolveSibling(program).toString());
    command.command().addAll(List.of(arguments));
    command
        .environment()
        .putAll(
            Map.of(
                "PGHOST",
                "127.0.0.1",
                "PGPORT",
                Integer.toString(side.port()),
                "PGUSER",
                side.user(),
                "PGDATABASE",
                database,
                "PGTZ",
                "UTC",
                "LC_ALL",
                "C"));
    return Run.of(command);
  }
}
