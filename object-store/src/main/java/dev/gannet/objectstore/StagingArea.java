package dev.gannet.objectstore;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.*;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Where one open store keeps unfinished uploads: {@code .uploads/OWNER.N}. It holds a lock on
 * {@code .uploads/OWNER}, which the system frees when the process dies, so whoever can take that
 * lock may delete the files.
 */
final class StagingArea implements AutoCloseable {
  /** Closing any channel to a file drops the process's locks on it, so these are never probed. */
  private static final Set<String> OWNERS_IN_THIS_PROCESS = ConcurrentHashMap.newKeySet();

  private final Path directory;
  private final String owner = UUID.randomUUID().toString();
  private final FileChannel lock;
  private final AtomicLong files = new AtomicLong();

  StagingArea(Path root) throws IOException {
    directory = Files.createDirectories(root.resolve(".uploads"));
    // One start at a time, or it could take an owner that has yet to lock for a dead one.
    synchronized (StagingArea.class) {
      try (FileChannel starting = openForLock(".starting")) {
        starting.lock();
        deleteAbandoned();
        lock = openForLock(owner);
        lock.lock();
        OWNERS_IN_THIS_PROCESS.add(owner);
      }
    }
  }

  /** Deletes the files of processes that have died since this one started. */
  void sweep() throws IOException {
    synchronized (StagingArea.class) {
      try (FileChannel starting = openForLock(".starting")) {
        starting.lock();
        deleteAbandoned();
      }
    }
  }

  Path newFile() {
    return directory.resolve(owner + "." + files.incrementAndGet());
  }

  private FileChannel openForLock(String name) throws IOException {
    return FileChannel.open(
        directory.resolve(name), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
  }

  private void deleteAbandoned() throws IOException {
    for (Path file : matching("[!.]*")) {
      String other = String.valueOf(file.getFileName()).split("\\.", 2)[0];
      if (!OWNERS_IN_THIS_PROCESS.contains(other)) {
        try (FileChannel probe = openForLock(other)) {
          if (probe.tryLock() != null) {
            Files.deleteIfExists(file);
            Files.deleteIfExists(directory.resolve(other));
          }
        }
      }
    }
  }

  private List<Path> matching(String glob) throws IOException {
    List<Path> found = new ArrayList<>();
    try (DirectoryStream<Path> paths = Files.newDirectoryStream(directory, glob)) {
      paths.forEach(found::add);
    }
    return found;
  }

  @Override
  public void close() {
    try (lock) {
      for (Path file : matching(owner + "*")) {
        Files.deleteIfExists(file);
      }
    } catch (IOException ignored) {
      // The next start deletes what is left.
    }
    OWNERS_IN_THIS_PROCESS.remove(owner);
  }
}
