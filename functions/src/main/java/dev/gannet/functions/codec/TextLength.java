package dev.gannet.functions.codec;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.type.TypeKind;

/** The declared length of {@code char(n)} and {@code varchar(n)}, which counts characters. */
public final class TextLength {
  private static final int MAX_NAME_BYTES = 63;

  private TextLength() {}

  /** The bytes of the whole characters that a {@code name} holds of this text. */
  static int ofName(byte[] data, int start, int length) {
    int kept = Math.min(length, MAX_NAME_BYTES);
    while (kept < length && Utf8.isContinuation(data[start + kept])) {
      kept--;
    }
    return kept;
  }

  /** The bytes that a type with a length holds of this text, cutting what is too long. */
  public static int cut(SqlType type, byte[] data, int start, int length) {
    int kept = Utf8.prefixLength(data, start, length, type.length());
    return type.kind() == TypeKind.BPCHAR ? Utf8.unpaddedLength(data, start, kept) : kept;
  }

  /** Like {@link #cut}, but losing anything other than spaces is an error. */
  public static int fit(SqlType type, byte[] data, int start, int length) {
    int kept = cut(type, data, start, length);
    if (kept < length && Utf8.unpaddedLength(data, start, length) > kept) {
      throw SqlError.of(SqlState.STRING_DATA_RIGHT_TRUNCATION, "value too long for type %s", type);
    }
    return kept;
  }
}
