package dev.gannet.deploy.local;

import dev.gannet.deploy.StartupException;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Starts a supervisor that outlives the command that started it. */
public final class Detached {
  private static final String HEAP = "-Xmx96m";

  /** Without it, as on macOS, closing the terminal stops the cluster. */
  private static final Path NEW_SESSION = Path.of("/usr/bin/setsid");

  private Detached() {}

  /** Waits until the cluster is ready, and gives the line that says so. */
  public static String start(ClusterDirectory directory, Map<String, String> options)
      throws IOException {
    if (!directory.processes().isEmpty()) {
      throw directory.alreadyRunning();
    }
    List<String> flags = new ArrayList<>(List.of(directory.marker(), HEAP));
    flags.addAll(JavaCommand.inheritedFlags());
    List<String> prefix =
        Files.isExecutable(NEW_SESSION) ? List.of(NEW_SESSION.toString()) : List.of();
    Process supervisor =
        directory.start(
            ClusterDirectory.SUPERVISOR,
            JavaCommand.of(prefix, flags, List.of("cluster", "run"), options));
    Thread abandon = new Thread(supervisor::destroy);
    Runtime.getRuntime().addShutdownHook(abandon);
    try (BufferedReader output = supervisor.inputReader()) {
      Optional<String> ready = output.lines().filter(line -> line.startsWith("ready:")).findFirst();
      if (ready.isEmpty()) {
        supervisor.onExit().join();
        throw new StartupException(directory.lastWords(ClusterDirectory.SUPERVISOR));
      }
      Runtime.getRuntime().removeShutdownHook(abandon);
      return ready.get();
    }
  }
}
