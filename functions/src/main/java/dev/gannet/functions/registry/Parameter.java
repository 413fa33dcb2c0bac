package dev.gannet.functions.registry;

import org.jspecify.annotations.Nullable;

/**
 * A parameter that a call may name, or leave out.
 *
 * @param omitted the literal that stands for it if it is left out; null if it must be given
 */
public record Parameter(String name, @Nullable String omitted) {
  /** Reads {@code name} or {@code name=literal}. */
  static Parameter of(String declaration) {
    int equals = declaration.indexOf('=');
    return equals < 0
        ? new Parameter(declaration, null)
        : new Parameter(declaration.substring(0, equals), declaration.substring(equals + 1));
  }
}
