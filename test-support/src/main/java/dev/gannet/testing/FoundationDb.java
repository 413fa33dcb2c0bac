package dev.gannet.testing;

import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Function;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.containers.wait.strategy.Wait;
import org.testcontainers.images.builder.Transferable;

/**
 * A real FoundationDB cluster of one process, from {@code fdbserver} or else in Docker on Linux.
 */
public final class FoundationDb implements Closeable {
  private static final String BIN_VARIABLE = "GANNET_FDB_BIN";
  private static final String IMAGE = "foundationdb/foundationdb:7.3.79";
  private static final String CREATE = "configure new single memory";
  private static final Shared<FoundationDb> SHARED = new Shared<>(FoundationDb::start);

  private final Path clusterFile;
  private final Function<String, Run> cli;
  private final Closeable server;

  private FoundationDb(Path clusterFile, Function<String, Run> cli, Closeable server) {
    this.clusterFile = clusterFile;
    this.cli = cli;
    this.server = server;
  }

  /** The cluster that all tests of this process share, one after another. */
  public static FoundationDb shared() {
    return SHARED.get();
  }

  private static FoundationDb start() throws IOException {
    Optional<Path> program = Prerequisite.find("fdbserver", BIN_VARIABLE).findFirst();
    if (program.isPresent()) {
      return startProgram(program.get());
    } else if (System.getProperty("os.name").equals("Linux") && Docker.isRunning()) {
      return startContainer();
    }
    // No package registry has FoundationDB, so CI cannot be sure to have it.
    throw Prerequisite.skip("Docker, or fdbserver on PATH or in " + BIN_VARIABLE);
  }

  private static FoundationDb startProgram(Path fdbserver) throws IOException {
    Path fdbcli =
        Prerequisite.require(
            Prerequisite.find("fdbcli", BIN_VARIABLE).findFirst(), "fdbcli as well as fdbserver");
    String address = "127.0.0.1:" + Loopback.freePort();
    Path directory = Files.createTempDirectory("gannet-fdb");
    Path clusterFile = writeClusterFile(directory, address);
    Daemon daemon =
        new Daemon(
            directory,
            new ProcessBuilder(
                fdbserver.toString(), "-C", clusterFile.toString(), "-p", address, "-d", "data"));
    FoundationDb cluster =
        new FoundationDb(
            clusterFile,
            commands ->
                Run.of(new ProcessBuilder(cliCommand(fdbcli.toString(), clusterFile, commands))),
            daemon);
    daemon.await(cluster::createDatabase);
    return cluster;
  }

  /** A client must reach a server at the very address that the server announces. */
  private static FoundationDb startContainer() throws IOException {
    String address = "127.0.0.1:" + Loopback.freePort();
    Path directory = Files.createTempDirectory("gannet-fdb");
    Path clusterFile = writeClusterFile(directory, address);
    Path inside = Path.of("/tmp/fdb.cluster");
    GenericContainer<?> container = new GenericContainer<>(IMAGE);
    container
        .withNetworkMode("host")
        .withCopyToContainer(
            Transferable.of(Files.readString(clusterFile), 0666), inside.toString())
        .withCreateContainerCmdModifier(create -> create.withEntrypoint("fdbserver"))
        .withCommand("-C", inside.toString(), "-p", address, "-d", "/tmp/data", "-L", "/tmp")
        .waitingFor(
            Wait.forSuccessfulCommand(
                "fdbcli -C " + inside + " --timeout 10 --exec '" + CREATE + "'"))
        .start();
    Path library = directory.resolve("libfdb_c.so");
    container.copyFileFromContainer("/usr/lib/libfdb_c.so", library.toString());
    System.setProperty("FDB_LIBRARY_PATH_FDB_C", library.toString());
    return new FoundationDb(
        clusterFile,
        commands -> exec(container, cliCommand("fdbcli", inside, commands)),
        () -> {
          container.stop();
          Files.delete(library);
          Files.delete(clusterFile);
          Files.delete(directory);
        });
  }

  private static Run exec(GenericContainer<?> container, String[] command) {
    try {
      var result = container.execInContainer(command);
      return new Run(result.getExitCode(), result.getStdout(), result.getStderr());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException(e);
    }
  }

  private static Path writeClusterFile(Path directory, String address) throws IOException {
    return Files.writeString(directory.resolve("fdb.cluster"), "gannet:test@" + address + "\n");
  }

  private static String[] cliCommand(String fdbcli, Path clusterFile, String commands) {
    return new String[] {
      fdbcli, "-C", clusterFile.toString(), "--timeout", "30", "--exec", commands
    };
  }

  private boolean createDatabase() {
    Run run = cli.apply(CREATE);
    return run.status() == 0 || (run.out() + run.err()).contains("already exists");
  }

  /** Empties the cluster, and gives its cluster file. */
  public Path emptied() {
    cli.apply("writemode on; clearrange \"\" \\xff").successfulOutput();
    return clusterFile;
  }

  @Override
  public void close() throws IOException {
    server.close();
  }
}
