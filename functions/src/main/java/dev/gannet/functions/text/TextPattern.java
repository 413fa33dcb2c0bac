package dev.gannet.functions.text;

import dev.gannet.core.vector.BytesVector;

/** A compiled pattern. */
interface TextPattern {
  boolean matches(byte[] data, int start, int length);

  /** Sets each row's result to 1 or 0. That of a NULL may be either. */
  default void matchAll(BytesVector text, int rows, long[] results) {
    for (int i = 0; i < rows; i++) {
      results[i] =
          !text.isNull(i) && matches(text.data(), text.starts()[i], text.lengths()[i]) ? 1 : 0;
    }
  }
}
