package dev.gannet.cache;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A directory with a file for each range: its bytes, then a CRC-32C of the file's name and those
 * bytes. Nothing is synced, since a torn file fails its checksum. Other files are left alone.
 */
final class RangeFiles implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(RangeFiles.class);
  private static final String LOCK_FILE = "gannet-cache.lock";

  /** Left free for whatever shares the disk and cannot do without it, such as a metadata file. */
  private static final long RESERVE_BYTES = 256L << 20;

  /** The JDK copies heap buffers through a direct one of the same size, and keeps it per thread. */
  private static final int TRANSFER_BYTES = 1 << 20;

  private final Path directory;
  private final FileChannel lock;

  /** Fails if another process has the directory: two could not keep to one limit. */
  RangeFiles(Path directory) throws IOException {
    this.directory = Files.createDirectories(directory);
    lock =
        FileChannel.open(
            directory.resolve(LOCK_FILE), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
    try {
      if (lock.tryLock() == null) {
        throw new OverlappingFileLockException();
      }
    } catch (IOException | OverlappingFileLockException e) {
      lock.close();
      throw e instanceof IOException failure
          ? failure
          : new IOException("another server uses it", e);
    }
  }

  List<CachedRange> list() throws IOException {
    try (Stream<Path> files = Files.list(directory)) {
      return files
          .flatMap(file -> CachedRange.ofFile(String.valueOf(file.getFileName())).stream())
          .toList();
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
  }

  byte[] read(CachedRange range) throws IOException {
    try (DataInputStream in = new DataInputStream(Files.newInputStream(path(range)))) {
      byte[] bytes = new byte[range.length()];
      for (int done = 0; done < bytes.length; done += TRANSFER_BYTES) {
        in.readFully(bytes, done, Math.min(TRANSFER_BYTES, bytes.length - done));
      }
      if (in.readInt() != checksum(range, bytes)) {
        throw new IOException("wrong checksum");
      }
      return bytes;
    }
  }

  void write(CachedRange range, byte[] bytes) throws IOException {
    if (Files.createDirectories(directory).toFile().getUsableSpace()
        < RESERVE_BYTES + bytes.length) {
      throw new IOException("the disk is nearly full");
    }
    try (DataOutputStream out = new DataOutputStream(Files.newOutputStream(path(range)))) {
      for (int done = 0; done < bytes.length; done += TRANSFER_BYTES) {
        out.write(bytes, done, Math.min(TRANSFER_BYTES, bytes.length - done));
      }
      out.writeInt(checksum(range, bytes));
    }
  }

  void delete(CachedRange range) {
    try {
      Files.deleteIfExists(path(range));
    } catch (IOException e) {
      LOG.debug("could not delete {}", path(range), e);
    }
  }

  Path path(CachedRange range) {
    return directory.resolve(range.fileName());
  }

  private static int checksum(CachedRange range, byte[] bytes) {
    CRC32C crc = new CRC32C();
    crc.update(range.fileName().getBytes(UTF_8));
    crc.update(bytes);
    return (int) crc.getValue();
  }

  @Override
  public void close() {
    try {
      lock.close();
    } catch (IOException e) {
      LOG.debug("could not unlock {}", directory, e);
    }
  }
}
