package dev.gannet.testing;

import static java.util.Objects.requireNonNull;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/** A real PostgreSQL 18 in a temporary directory: the source of every expected result. */
public final class Postgres implements AutoCloseable {
  private static final String BIN_VARIABLE = "GANNET_PG_BIN";
  private static final String USER = "postgres";

  /** PostgreSQL refuses to run as root, so root runs it as this user. */
  private static final String UNPRIVILEGED = "nobody";

  private static final Shared<Postgres> SHARED = new Shared<>(Postgres::start);

  private final Path bin;
  private final Path directory;
  private final Endpoint endpoint;

  private Postgres(Path bin, Path directory, int port) {
    this.bin = bin;
    this.directory = directory;
    this.endpoint = new Endpoint(port, USER);
  }

  /** The server that all tests of this process share. */
  public static Postgres shared() {
    return SHARED.get();
  }

  public static Postgres start() throws IOException {
    Path server =
        Prerequisite.require(
            Prerequisite.find("postgres", BIN_VARIABLE).filter(Postgres::isVersion18).findFirst(),
            "PostgreSQL 18's programs on PATH or in " + BIN_VARIABLE);
    Path directory = Files.createTempDirectory("gannet-postgres");
    if (isRoot()) {
      var users = directory.getFileSystem().getUserPrincipalLookupService();
      Files.setOwner(directory, users.lookupPrincipalByName(UNPRIVILEGED));
    }
    Postgres postgres =
        new Postgres(
            requireNonNull(server.toRealPath().getParent()), directory, Loopback.freePort());
    postgres.initializeAndStart();
    return postgres;
  }

  /** PostgreSQL's client, of any version. */
  public static Path psql() {
    return Prerequisite.require(
        Prerequisite.find("psql", BIN_VARIABLE).findFirst(), "psql on PATH or in " + BIN_VARIABLE);
  }

  public Endpoint endpoint() {
    return endpoint;
  }

  /** The JDBC URL of a new, empty schema. */
  public String newSchema() {
    String schema = "test_" + UUID.randomUUID().toString().replace("-", "");
    try {
      endpoint.execute("CREATE SCHEMA " + schema);
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
    return endpoint.url(USER) + "&currentSchema=" + schema;
  }

  /** Stops the server without a checkpoint, and starts it again on the same port. */
  public void crashAndRestart() {
    run("pg_ctl", "restart", "--pgdata=data", "--log=log", "--wait", "--mode=immediate");
  }

  @Override
  public void close() throws IOException {
    run("pg_ctl", "stop", "--pgdata=data", "--mode=immediate");
    MoreFiles.deleteRecursively(directory, RecursiveDeleteOption.ALLOW_INSECURE);
  }

  private void initializeAndStart() {
    run(
        "initdb",
        "--pgdata=data",
        "--username=" + USER,
        "--auth=trust",
        "--no-sync",
        "--encoding=UTF8",
        "--locale=C",
        "--locale-provider=builtin",
        "--builtin-locale=C.UTF-8");
    String settings =
        "-p %d -c listen_addresses=127.0.0.1 -c unix_socket_directories= -c fsync=off"
            .formatted(endpoint.port());
    run("pg_ctl", "start", "--pgdata=data", "--log=log", "--wait", "--options=" + settings);
  }

  private void run(String program, String... arguments) {
    List<String> command = new ArrayList<>();
    if (isRoot()) {
      command.addAll(List.of("runuser", "-u", UNPRIVILEGED, "--"));
    }
    command.add(bin.resolve(program).toString());
    command.addAll(List.of(arguments));
    Run.of(new ProcessBuilder(command).directory(directory.toFile())).successfulOutput();
  }

  private static boolean isVersion18(Path server) {
    return Run.of(new ProcessBuilder(server.toString(), "--version"))
        .out()
        .contains("(PostgreSQL) 18");
  }

  private static boolean isRoot() {
    return System.getProperty("user.name").equals("root");
  }
}
