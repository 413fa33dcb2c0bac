package dev.gannet.objectstore;

import java.nio.file.Path;

/** Where objects are kept. Its text is safe to print. */
public interface StoreLocation {
  ObjectStore open();

  /** Whether reads cross a network, so that copies on a local disk are worth keeping. */
  boolean isRemote();

  /** A directory of this machine. */
  record Directory(Path path) implements StoreLocation {
    @Override
    public ObjectStore open() {
      return new DirectoryObjectStore(path);
    }

    @Override
    public boolean isRemote() {
      return false;
    }

    @Override
    public String toString() {
      return path.toString();
    }
  }
}
