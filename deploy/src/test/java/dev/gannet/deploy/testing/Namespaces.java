package dev.gannet.deploy.testing;

import com.google.common.base.Splitter;
import dev.gannet.deploy.local.ClusterPlan;
import dev.gannet.testing.Run;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.IntStream;

/**
 * Hosts as network namespaces around a private switch, which this process reaches too. Each lasts
 * as long as a process that waits on a pipe from this one, so none outlives the test.
 */
final class Namespaces implements AutoCloseable {
  private static final int OWN_NUMBER = 1;
  private static final int FIRST_HOST_NUMBER = 10;
  private static final int ATTEMPTS = 5;

  /** The addresses are from the range that RFC 2544 sets aside for tests. */
  private final int subnet = ThreadLocalRandom.current().nextInt(256);

  private final List<Process> holders = new ArrayList<>();

  private Namespaces() {}

  /** Gives nothing if this machine does not let a test make them, or {@code -Dloopback} is set. */
  static Optional<Namespaces> create(int hosts) {
    for (int attempt = 0; attempt < ATTEMPTS && System.getProperty("loopback") == null; attempt++) {
      Namespaces namespaces = new Namespaces();
      try {
        namespaces.build(hosts);
        return Optional.of(namespaces);
      } catch (IOException | UncheckedIOException e) {
        // Either another test has the subnet, or this one lacks the right.
        namespaces.close();
      }
    }
    return Optional.empty();
  }

  private void build(int hosts) throws IOException {
    Process hub = hold();
    String own = "gannet" + subnet;
    ip(
        List.of(),
        "link add %s type veth peer name test netns %d".formatted(own, hub.pid()),
        "addr add %s/24 dev %s".formatted(address(OWN_NUMBER).getHostAddress(), own),
        "link set " + own + " up");
    ip(
        enter(hub),
        "link add switch type bridge",
        "link set switch up",
        "link set test master switch up");
    for (int i = 0; i < hosts; i++) {
      Process host = hold();
      ip(
          enter(hub),
          "link add port%d type veth peer name eth0 netns %d".formatted(i, host.pid()),
          "link set port%d master switch up".formatted(i));
      ip(
          enter(host),
          "link set lo up",
          "addr add %s/24 dev eth0".formatted(address(FIRST_HOST_NUMBER + i).getHostAddress()),
          "link set eth0 up");
    }
  }

  private Process hold() throws IOException {
    Process holder =
        new ProcessBuilder("unshare", "--net", "sh", "-c", "echo made; exec cat")
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
    holders.add(holder);
    if (holder.inputReader().readLine() == null) {
      throw new IOException("could not make a network namespace");
    }
    return holder;
  }

  private static List<String> enter(Process holder) {
    return List.of("nsenter", "--net", "--target", Long.toString(holder.pid()));
  }

  private static void ip(List<String> where, String... commands) throws IOException {
    for (String command : commands) {
      List<String> words = new ArrayList<>(where);
      words.add("ip");
      words.addAll(Splitter.on(' ').splitToList(command));
      Run run = Run.of(new ProcessBuilder(words));
      if (run.status() != 0) {
        throw new IOException("ip " + command + ": " + run.err());
      }
    }
  }

  private InetAddress address(int number) {
    return InetAddress.ofLiteral("198.18." + subnet + "." + number);
  }

  InetAddress ownAddress() {
    return address(OWN_NUMBER);
  }

  List<ClusterPlan.Host> hosts() {
    return IntStream.range(0, holders.size() - 1)
        .mapToObj(
            i ->
                new ClusterPlan.Host(
                    "host-" + i, address(FIRST_HOST_NUMBER + i), enter(holders.get(i + 1))))
        .toList();
  }

  /** A host that is not connected has its packets dropped without a word. */
  void connect(int host, boolean connected) throws IOException {
    ip(
        enter(holders.getFirst()),
        "link set port" + host + (connected ? " master switch" : " nomaster"));
  }

  @Override
  public void close() {
    holders.forEach(holder -> holder.destroyForcibly().onExit().join());
  }
}
