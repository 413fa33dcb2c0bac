package dev.gannet.objectstore;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.*;
import java.util.Objects;

/** Turns the file system's failures into PostgreSQL's errors. */
public final class StorageErrors {
  private StorageErrors() {}

  /** "could not {@code verb} "{@code name}": why". */
  public static SqlError of(String verb, String name, IOException cause) {
    String reason = reason(cause);
    return SqlError.of(state(cause, reason), "could not %s \"%s\": %s", verb, name, reason)
        .causedBy(cause);
  }

  private static String reason(IOException cause) {
    return switch (cause) {
      case NoSuchFileException _ -> "No such file or directory";
      case FileAlreadyExistsException _ -> "File exists";
      case AccessDeniedException _ -> "Permission denied";
      case FileSystemException e when e.getReason() != null -> e.getReason();
      default -> Objects.requireNonNullElse(cause.getMessage(), cause.toString());
    };
  }

  private static SqlState state(IOException cause, String reason) {
    return switch (cause) {
      case NoSuchFileException _ -> SqlState.UNDEFINED_FILE;
      case FileAlreadyExistsException _ -> SqlState.DUPLICATE_FILE;
      case AccessDeniedException _ -> SqlState.INSUFFICIENT_PRIVILEGE;
      case EOFException _ -> SqlState.DATA_CORRUPTED;
      // The JDK gives errno only as its text.
      default ->
          reason.contains("No space left") || reason.contains("quota exceeded")
              ? SqlState.DISK_FULL
              : SqlState.IO_ERROR;
    };
  }
}
