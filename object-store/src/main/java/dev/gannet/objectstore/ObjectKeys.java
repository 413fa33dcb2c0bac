package dev.gannet.objectstore;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;

/** The keys that every store accepts, so that objects can move from one store to another. */
public final class ObjectKeys {
  private ObjectKeys() {}

  /** Returns a plain path. Barring a leading dot keeps out {@code ..} and a store's own files. */
  public static String checked(String key) {
    for (String part : key.split("/", -1)) {
      if (part.isEmpty() || part.startsWith(".") || part.contains("\\") || part.contains("\0")) {
        throw SqlError.of(SqlState.INVALID_NAME, "invalid object key \"%s\"", key)
            .detail("No part of a key may be empty, start with a dot or hold a backslash.");
      }
    }
    return key;
  }
}
