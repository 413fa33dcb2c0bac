package dev.gannet.deploy.node;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.gannet.deploy.StartupException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Set;

/** Files of one line that only their owner may read. */
public final class SecretFiles {
  private static final Set<PosixFilePermission> OWNER_ONLY =
      PosixFilePermissions.fromString("rw-------");

  private SecretFiles() {}

  /** Opens one for writing, and makes it and its directory if need be. */
  public static FileChannel open(Path file) throws IOException {
    Files.createDirectories(requireNonNull(file.toAbsolutePath().getParent()));
    FileChannel channel =
        FileChannel.open(
            file,
            Set.of(StandardOpenOption.CREATE, StandardOpenOption.WRITE),
            PosixFilePermissions.asFileAttribute(OWNER_ONLY));
    Files.setPosixFilePermissions(file, OWNER_ONLY);
    return channel;
  }

  public static void write(FileChannel channel, String line) throws IOException {
    ByteBuffer bytes = UTF_8.encode(line + "\n");
    channel.truncate(0);
    while (bytes.hasRemaining()) {
      channel.write(bytes);
    }
    channel.force(true);
  }

  /**
   * A file's first line, which must not be empty.
   *
   * @param what reads like "password file"
   */
  public static String read(Path file, String what) {
    try {
      return Files.readString(file)
          .lines()
          .findFirst()
          .filter(line -> !line.isEmpty())
          .orElseThrow(
              () ->
                  new StartupException(
                      "the first line of %s \"%s\" is empty".formatted(what, file)));
    } catch (IOException e) {
      throw new StartupException("read " + what + " \"" + file + "\"", e);
    }
  }
}
