package dev.gannet.coordinator.statement;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** Opens the files that COPY names on the coordinator's host, with PostgreSQL's errors. */
final class ServerFiles {
  private ServerFiles() {}

  static InputStream read(String name) {
    try {
      return Files.newInputStream(path(name));
    } catch (IOException e) {
      throw failure("could not open file \"" + name + "\" for reading", e);
    }
  }

  static OutputStream write(String name) {
    Path path = path(name);
    if (!path.isAbsolute()) {
      throw SqlError.of(SqlState.INVALID_NAME, "relative path not allowed for COPY to file");
    }
    try {
      return Files.newOutputStream(path);
    } catch (IOException e) {
      throw failure("could not open file \"" + name + "\" for writing", e);
    }
  }

  static SqlError failure(String what, IOException cause) {
    String hint = "The server opens the file itself. For a file on the client, use psql's \\copy.";
    return switch (cause) {
      case NoSuchFileException _ ->
          SqlError.of(SqlState.UNDEFINED_FILE, "%s: No such file or directory", what)
              .hint("%s", hint);
      case AccessDeniedException _ ->
          SqlError.of(SqlState.INSUFFICIENT_PRIVILEGE, "%s: Permission denied", what)
              .hint("%s", hint);
      case FileSystemException other ->
          SqlError.of(SqlState.IO_ERROR, "%s: %s", what, other.getReason());
      default -> SqlError.of(SqlState.IO_ERROR, "%s: %s", what, cause.getMessage());
    };
  }

  private static Path path(String name) {
    try {
      Path path = Path.of(name);
      if (Files.isDirectory(path)) {
        throw SqlError.of(SqlState.WRONG_OBJECT_TYPE, "\"%s\" is a directory", name);
      }
      return path;
    } catch (InvalidPathException e) {
      throw SqlError.of(SqlState.INVALID_NAME, "invalid file name \"%s\": %s", name, e.getReason());
    }
  }
}
