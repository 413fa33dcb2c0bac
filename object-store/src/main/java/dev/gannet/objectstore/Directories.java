package dev.gannet.objectstore;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.*;
import java.nio.file.Files;
import java.nio.file.Path;

/** Makes directories survive a power cut. */
public final class Directories {
  private Directories() {}

  /** Creates a directory and its missing parents, and syncs each directory that gains an entry. */
  public static void createDurably(Path directory) throws IOException {
    Path parent = directory.toAbsolutePath().getParent();
    if (parent != null && !Files.isDirectory(directory)) {
      if (Files.isRegularFile(directory)) {
        throw new FileSystemException(directory.toString(), null, "Not a directory");
      }
      createDurably(parent);
      Files.createDirectories(directory);
      sync(parent);
    }
  }

  /** Writes a directory's entries to disk. */
  public static void sync(Path directory) throws IOException {
    try (FileChannel channel = FileChannel.open(directory)) {
      channel.force(true);
    }
  }
}
