package dev.gannet.testing;

import java.nio.file.Files;
import java.nio.file.Path;
import org.testcontainers.DockerClientFactory;

/** The way to a server whose program is not installed. */
final class Docker {
  private Docker() {}

  /** Asks an engine only if there is a sign of one, since a failed search is slow and loud. */
  static boolean isRunning() {
    boolean configured =
        System.getenv("DOCKER_HOST") != null || Files.exists(Path.of("/var/run/docker.sock"));
    return configured && DockerClientFactory.instance().isDockerAvailable();
  }
}
