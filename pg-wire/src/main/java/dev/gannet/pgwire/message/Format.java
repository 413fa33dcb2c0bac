package dev.gannet.pgwire.message;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import java.util.List;

/** How a value is written in a message. */
public enum Format {
  TEXT(0),
  BINARY(1);

  private final int code;

  Format(int code) {
    this.code = code;
  }

  static Format ofCode(int code) {
    return switch (code) {
      case 0 -> TEXT;
      case 1 -> BINARY;
      default ->
          throw SqlError.of(SqlState.INVALID_PARAMETER_VALUE, "unsupported format code: %d", code);
    };
  }

  /** The format of one value. A list may be empty, for text, or give one format for all values. */
  public static Format at(List<Format> formats, int index) {
    return formats.isEmpty() ? TEXT : formats.get(formats.size() == 1 ? 0 : index);
  }

  int code() {
    return code;
  }
}
