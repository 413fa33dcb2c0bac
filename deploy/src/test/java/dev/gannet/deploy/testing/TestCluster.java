package dev.gannet.deploy.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import dev.gannet.coordinator.Listeners;
import dev.gannet.core.net.Tls;
import dev.gannet.deploy.WarehouseConfig;
import dev.gannet.deploy.local.ClusterDirectory;
import dev.gannet.deploy.local.ClusterPlan;
import dev.gannet.deploy.local.LocalCluster;
import dev.gannet.metadata.MetadataLocation;
import dev.gannet.objectstore.StoreLocation;
import dev.gannet.resources.membership.Node;
import dev.gannet.testing.Run;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URLEncoder;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A cluster of small processes, supervised as {@code gannet cluster up} does it, so whatever dies
 * is replaced under its name: {@code coordinator-0}, {@code executor-3}, {@code forward-1}. Node i
 * of each role is on host i modulo the hosts, which are network namespaces where the test may make
 * them, and otherwise share loopback.
 */
public final class TestCluster implements AutoCloseable {
  /** They start quickly, and suit small data. */
  public static final List<String> SMALL_JVM =
      List.of("-ea", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData");

  private static final String PASSWORD = "test password";
  private static final long UNIT_BYTES = 256L << 20;
  private static final Path DIE_WITH_PARENT = Path.of("/usr/bin/setpriv");
  private static final List<String> REQUIRED_FLAGS =
      List.of(
          "--add-opens=java.base/java.nio=ALL-UNNAMED",
          "--enable-native-access=ALL-UNNAMED",
          "--sun-misc-unsafe-memory-access=allow");

  private final Path data;
  private final Optional<Namespaces> namespaces;
  private final ClusterPlan plan;
  private final LocalCluster cluster;
  private final Set<ProcessHandle> frozen = ConcurrentHashMap.newKeySet();

  /** The kernel ends a child with the thread that started it, so that thread must last. */
  private final ExecutorService parent = Executors.newSingleThreadExecutor();

  /**
   * Returns once the cluster is whole.
   *
   * @param options of the command, such as {@code node-timeout}, {@code threads} or {@code memory}
   *     (in bytes, for all processes)
   */
  public static TestCluster start(
      Path data, int hosts, int executors, int coordinators, Map<String, String> options)
      throws IOException {
    return start(data, hosts, executors, coordinators, options, SMALL_JVM);
  }

  public static TestCluster start(
      Path data,
      int hosts,
      int executors,
      int coordinators,
      Map<String, String> options,
      List<String> javaFlags)
      throws IOException {
    TestCluster started = new TestCluster(data, hosts, executors, coordinators, options, javaFlags);
    try {
      started.cluster.awaitReady();
    } catch (RuntimeException e) {
      started.close();
      throw e;
    }
    return started;
  }

  private TestCluster(
      Path data,
      int hosts,
      int executors,
      int coordinators,
      Map<String, String> given,
      List<String> javaFlags)
      throws IOException {
    this.data = data;
    Map<String, String> options = new HashMap<>(given);
    options.put(
        "password-file",
        Files.writeString(Files.createDirectories(data).resolve("password"), PASSWORD).toString());
    // A loaded machine is slow to answer, so tests of silence ask for less.
    options.putIfAbsent("node-timeout", "60s");
    options.putIfAbsent(
        "memory", Long.toString(UNIT_BYTES * (hosts + coordinators + 2L * executors)));
    Optional<Tls> tls =
        Optional.ofNullable(options.get("tls-cert"))
            .map(certificate -> new Tls(Path.of(certificate), Path.of(options.get("tls-key"))));
    WarehouseConfig config =
        new WarehouseConfig(
            data,
            new StoreLocation.Directory(WarehouseConfig.defaultStore(data)),
            new MetadataLocation.Sqlite(WarehouseConfig.defaultMetadata(data)),
            Optional.empty(),
            new Listeners(
                InetAddress.getLoopbackAddress(), 0, 0, false, Optional.of(PASSWORD), tls),
            OptionalInt.of(executors),
            Long.parseLong(options.get("memory")));
    namespaces = Namespaces.create(hosts);
    plan =
        new ClusterPlan(
            config,
            options,
            namespaces.map(Namespaces::hosts).orElse(ClusterPlan.loopbackHosts(hosts)).stream()
                .map(TestCluster::mortal)
                .toList(),
            coordinators,
            namespaces.map(Namespaces::ownAddress).orElse(InetAddress.getLoopbackAddress()),
            Duration.ofSeconds(20),
            Stream.concat(REQUIRED_FLAGS.stream(), javaFlags.stream()).toList());
    cluster = CompletableFuture.supplyAsync(() -> LocalCluster.launch(plan), parent).join();
  }

  /** Its processes die even if this one is killed. */
  private static ClusterPlan.Host mortal(ClusterPlan.Host host) {
    List<String> prefix = new ArrayList<>(host.prefix());
    if (Files.isExecutable(DIE_WITH_PARENT)) {
      prefix.addAll(List.of(DIE_WITH_PARENT.toString(), "--pdeathsig", "KILL"));
    }
    return new ClusterPlan.Host(host.name(), host.address(), prefix);
  }

  /** A JDBC URL, with the password, that tries these coordinators in order. */
  public String url(int... coordinators) {
    return IntStream.of(coordinators)
        .mapToObj(i -> cluster.listeners(i).toString())
        .collect(
            Collectors.joining(
                ",",
                "jdbc:postgresql://",
                "/gannet?user=gannet&socketTimeout=300&password="
                    + URLEncoder.encode(PASSWORD, UTF_8)));
  }

  public Connection connect(int... coordinators) throws SQLException {
    return DriverManager.getConnection(url(coordinators));
  }

  public Rest rest(int coordinator) throws IOException {
    Listeners listeners = cluster.listeners(coordinator);
    return Rest.asAdmin(new InetSocketAddress(listeners.address(), listeners.httpPort()), data);
  }

  /** The nodes that a coordinator believes to be alive. */
  public List<Node> nodes(int coordinator) {
    return cluster.nodes(coordinator);
  }

  /** Waits until every coordinator knows all the nodes that there should be. */
  public void awaitWhole() {
    Eventually.holds("the cluster is whole", cluster::isWhole);
  }

  /** The newest process of a node. */
  public ProcessHandle process(String node) {
    return cluster.process(node).orElseThrow().toHandle();
  }

  /** Sends SIGKILL, and waits for the end. */
  public void kill(String node) {
    cluster.process(node).orElseThrow().destroyForcibly().onExit().join();
  }

  /** Sends SIGSTOP. */
  public void freeze(String node) {
    freeze(process(node));
  }

  private void freeze(ProcessHandle process) {
    frozen.add(process);
    signal("STOP", process);
  }

  /** Sends SIGCONT to all that are frozen. */
  public void thaw() {
    frozen.forEach(process -> signal("CONT", process));
    frozen.clear();
  }

  private static void signal(String name, ProcessHandle process) {
    if (process.isAlive()) {
      Run.of(new ProcessBuilder("sh", "-c", "kill -" + name + " " + process.pid()));
    }
  }

  /** Cuts a host off. On loopback the nearest thing is to freeze all its processes. */
  public void cut(int host) throws IOException {
    if (namespaces.isPresent()) {
      namespaces.get().connect(host, false);
    } else {
      cluster.processesOn(plan.hosts().get(host)).forEach(process -> freeze(process.toHandle()));
    }
  }

  public void heal(int host) throws IOException {
    if (namespaces.isPresent()) {
      namespaces.get().connect(host, true);
    } else {
      thaw();
    }
  }

  /** The TCP connections that Linux shows a node to have, each as its two ends in either order. */
  public Set<Set<String>> connections(String node) throws IOException {
    Path process = Path.of("/proc", Long.toString(process(node).pid()));
    Set<String> sockets = new HashSet<>();
    try (DirectoryStream<Path> descriptors = Files.newDirectoryStream(process.resolve("fd"))) {
      for (Path descriptor : descriptors) {
        try {
          sockets.add(Files.readSymbolicLink(descriptor).toString());
        } catch (NoSuchFileException closedMeanwhile) {
          // It is no connection any more.
        }
      }
    }
    Set<Set<String>> established = new HashSet<>();
    for (Path table : List.of(process.resolve("net/tcp"), process.resolve("net/tcp6"))) {
      for (String line : Files.exists(table) ? Files.readAllLines(table) : List.<String>of()) {
        List<String> fields = Splitter.on(' ').omitEmptyStrings().splitToList(line);
        if (fields.get(3).equals("01") && sockets.contains("socket:[" + fields.get(9) + "]")) {
          established.add(Set.of(fields.get(1), fields.get(2)));
        }
      }
    }
    return established;
  }

  /** What a node has written to its standard error. */
  public String log(String node) throws IOException {
    return Files.readString(new ClusterDirectory(data).log(node));
  }

  @Override
  public void close() {
    thaw();
    try {
      cluster.close();
    } finally {
      parent.close();
      namespaces.ifPresent(Namespaces::close);
    }
  }
}
