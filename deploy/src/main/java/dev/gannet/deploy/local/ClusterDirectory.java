package dev.gannet.deploy.local;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Stopwatch;
import com.google.common.io.MoreFiles;
import com.google.common.primitives.Longs;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.gannet.core.net.ClusterSecret;
import dev.gannet.deploy.StartupException;
import dev.gannet.deploy.WarehouseConfig;
import dev.gannet.deploy.node.SecretFiles;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The files by which later commands find a cluster: {@code cluster} in its data directory. */
public final class ClusterDirectory {
  static final String SUPERVISOR = "supervisor";
  private static final String PID_SUFFIX = ".pid";
  private static final int SECRET_BYTES = 32;
  private static final Duration STOP_PATIENCE = Duration.ofSeconds(30);
  private static final Duration STOP_CHECK = Duration.ofMillis(50);

  private final Path data;
  private final Path root;

  public ClusterDirectory(Path data) {
    this.data = data.toAbsolutePath().normalize();
    root = this.data.resolve("cluster");
  }

  /** Makes it, and keeps other clusters out until the result is closed. */
  Closeable lock() throws IOException {
    Files.createDirectories(root);
    FileChannel file =
        FileChannel.open(root.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
    if (file.tryLock() == null) {
      file.close();
      throw alreadyRunning();
    }
    return file;
  }

  StartupException alreadyRunning() {
    return new StartupException(
        "a cluster is already running in \"%s\"; \"gannet cluster down\" stops it".formatted(data));
  }

  /** Makes one the first time. */
  ClusterSecret secret() throws IOException {
    Path file = WarehouseConfig.clusterSecret(data);
    if (!Files.exists(file) || Files.size(file) == 0) {
      byte[] bytes = new byte[SECRET_BYTES];
      new SecureRandom().nextBytes(bytes);
      try (FileChannel channel = SecretFiles.open(file)) {
        SecretFiles.write(channel, HexFormat.of().formatHex(bytes));
      }
    }
    return ClusterSecret.of(SecretFiles.read(file, "secret file"));
  }

  public Path log(String node) {
    return root.resolve(node + ".log");
  }

  /** What a process that failed said of it. */
  String lastWords(String node) {
    try {
      List<String> lines = new String(Files.readAllBytes(log(node)), UTF_8).lines().toList();
      String prefix = "gannet: ";
      return lines.isEmpty() || !lines.getLast().startsWith(prefix)
          ? node + " has stopped; see " + log(node)
          : lines.getLast().substring(prefix.length());
    } catch (IOException e) {
      return node + " has stopped";
    }
  }

  Path socket(String host) {
    return root.resolve(host + ".socket");
  }

  /** Where {@code status} finds the supervisor. */
  Path contact() {
    return root.resolve("contact.properties");
  }

  /** Starts a process that {@link #processes} finds, and whose errors go to its log. */
  Process start(String node, ProcessBuilder command) throws IOException {
    Files.createDirectories(root);
    Process process =
        command.redirectError(ProcessBuilder.Redirect.appendTo(log(node).toFile())).start();
    Files.writeString(root.resolve(node + PID_SUFFIX), process.pid() + "\n");
    return process;
  }

  /** A flag that tells the cluster's processes from later ones with the same ids. */
  String marker() throws IOException {
    return "-Dgannet.cluster=" + Files.createDirectories(data).toRealPath();
  }

  /** Those that are running, by name. */
  public Map<String, ProcessHandle> processes() throws IOException {
    Map<String, ProcessHandle> running = new TreeMap<>();
    if (!Files.isDirectory(root)) {
      return running;
    }
    String marker = marker();
    try (DirectoryStream<Path> files = Files.newDirectoryStream(root, "*" + PID_SUFFIX)) {
      for (Path file : files) {
        Optional.ofNullable(Longs.tryParse(Files.readString(file).strip()))
            .flatMap(ProcessHandle::of)
            .filter(
                process ->
                    process.info().arguments().stream()
                        .flatMap(Stream::of)
                        .anyMatch(marker::equals))
            .ifPresent(process -> running.put(MoreFiles.getNameWithoutExtension(file), process));
      }
    }
    return running;
  }

  /** Has the supervisor stop the cluster, then kills what is left. It says whether anything ran. */
  public boolean stop() throws IOException {
    Map<String, ProcessHandle> running = processes();
    Optional.ofNullable(running.get(SUPERVISOR)).ifPresent(ProcessHandle::destroy);
    await(left -> !left.containsKey(SUPERVISOR));
    Optional.ofNullable(processes().get(SUPERVISOR)).ifPresent(ProcessHandle::destroyForcibly);
    processes().values().forEach(ProcessHandle::destroyForcibly);
    await(Map::isEmpty);
    return !running.isEmpty();
  }

  private void await(Predicate<Map<String, ProcessHandle>> done) throws IOException {
    Stopwatch waited = Stopwatch.createStarted();
    while (!done.test(processes()) && waited.elapsed().compareTo(STOP_PATIENCE) < 0) {
      Uninterruptibles.sleepUninterruptibly(STOP_CHECK);
    }
  }
}
