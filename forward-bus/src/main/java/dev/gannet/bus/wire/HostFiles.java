package dev.gannet.bus.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.UUID;

/** The files through which a host's processes meet its forward node. */
public final class HostFiles {
  /** The kernel's limit on a Unix socket's path, less a little. */
  private static final int MAX_SOCKET_PATH_BYTES = 100;

  private static final Path SHARED_MEMORY = Path.of("/dev/shm");

  private final Path path;
  private final String stem;

  /** The forward node and its processes must all name the same socket. */
  public HostFiles(Path socket) {
    path = socket.toAbsolutePath().normalize();
    stem = "gannet-" + UUID.nameUUIDFromBytes(path.toString().getBytes(UTF_8));
  }

  /** The socket that was named, or a stand-in if its path is too long for one. */
  public Path socket() {
    return path.toString().getBytes(UTF_8).length <= MAX_SOCKET_PATH_BYTES
        ? path
        : Path.of("/tmp", stem + ".socket");
  }

  /** An empty file for shared memory, which only this user can open. */
  public Path newMemoryFile() throws IOException {
    return Files.createTempFile(memoryDirectory(), stem, ".rings");
  }

  /** Beside the socket if that is in memory, since containers may share no other directory. */
  private Path memoryDirectory() throws IOException {
    Path beside = Objects.requireNonNull(path.getParent());
    return Files.getFileStore(beside).type().equals("tmpfs") || !Files.isWritable(SHARED_MEMORY)
        ? beside
        : SHARED_MEMORY;
  }

  /** Removes what a forward node that was killed has left. */
  public void clear() throws IOException {
    Files.createDirectories(Objects.requireNonNull(path.getParent()));
    Files.deleteIfExists(socket());
    try (DirectoryStream<Path> left =
        Files.newDirectoryStream(memoryDirectory(), stem + "*.rings")) {
      for (Path file : left) {
        Files.deleteIfExists(file);
      }
    }
  }
}
