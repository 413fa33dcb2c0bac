package dev.gannet.objectstore;

import dev.gannet.core.type.Bytes;
import java.io.IOException;
import java.nio.file.*;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** One page of the files under a directory, in the order of their keys' UTF-8 bytes. */
final class DirectoryListing {
  private final String prefix;
  private final Bytes after;
  private final int limit;
  private final List<ObjectStore.Entry> entries = new ArrayList<>();

  DirectoryListing(String prefix, String after, int limit) {
    this.prefix = prefix;
    this.after = Bytes.of(after);
    this.limit = limit;
  }

  /** Lists a directory, whose files' keys all start with {@code stem}. */
  List<ObjectStore.Entry> of(Path directory, String stem) throws IOException {
    if (Files.isDirectory(directory)) {
      visit(directory, stem);
    }
    return entries;
  }

  private void visit(Path directory, String stem) throws IOException {
    for (Map.Entry<Bytes, Path> child : children(directory, stem).entrySet()) {
      if (entries.size() >= limit) {
        return;
      }
      String key = child.getKey().toString();
      boolean isLater = child.getKey().compareTo(after) > 0;
      if (key.endsWith("/")) {
        if (isLater || after.toString().startsWith(key)) {
          visit(child.getValue(), key);
        }
      } else if (isLater) {
        add(key, child.getValue());
      }
    }
  }

  /** A directory sorts with the slash that its keys have. */
  private Map<Bytes, Path> children(Path directory, String stem) throws IOException {
    Map<Bytes, Path> children = new TreeMap<>();
    try (DirectoryStream<Path> paths = Files.newDirectoryStream(directory)) {
      for (Path path : paths) {
        String name = String.valueOf(path.getFileName());
        if (!name.startsWith(".") && (stem + name).startsWith(prefix)) {
          boolean isDirectory = Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS);
          children.put(Bytes.of(stem + name + (isDirectory ? "/" : "")), path);
        }
      }
    }
    return children;
  }

  private void add(String key, Path file) throws IOException {
    try {
      BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
      entries.add(
          new ObjectStore.Entry(key, attributes.size(), attributes.lastModifiedTime().toInstant()));
    } catch (NoSuchFileException ignored) {
      // It was deleted while we listed.
    }
  }
}
