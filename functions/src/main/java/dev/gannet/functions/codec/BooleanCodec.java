package dev.gannet.functions.codec;

import dev.gannet.core.type.SqlType;
import dev.gannet.core.vector.ByteSink;
import dev.gannet.core.vector.FlatVector;
import dev.gannet.core.vector.LongVector;
import dev.gannet.core.vector.LongVectorBuilder;
import dev.gannet.core.vector.VectorBuilder;

/** Booleans. Any start of a word will do if it starts only one. */
final class BooleanCodec implements TextCodec {
  @Override
  public SqlType type() {
    return SqlType.BOOL;
  }

  @Override
  public void parse(byte[] data, int start, int length, VectorBuilder out) {
    boolean value =
        (length == 1 && (data[start] == 't' || data[start] == 'f'))
            ? data[start] == 't'
            : parseWord(Ascii.text(data, start, length));
    ((LongVectorBuilder) out).add(value ? 1 : 0);
  }

  private static boolean parseWord(String text) {
    return switch (Ascii.normalize(text)) {
      case "t", "tr", "tru", "true", "y", "ye", "yes", "on", "1" -> true;
      case "f", "fa", "fal", "fals", "false", "n", "no", "of", "off", "0" -> false;
      default -> throw Ascii.invalid(SqlType.BOOL, text);
    };
  }

  @Override
  public void format(FlatVector vector, int row, ByteSink out) {
    out.put(((LongVector) vector).values()[row] != 0 ? 't' : 'f');
  }
}
