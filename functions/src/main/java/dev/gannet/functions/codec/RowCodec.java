package dev.gannet.functions.codec;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.type.Items;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.vector.ByteSink;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rows, as {@code (1,"a b",)}, where nothing stands for NULL. */
record RowCodec(SqlType type, List<TextCodec> fields) implements BytesCodec {
  @Override
  public void decode(byte[] data, int start, int length, ByteSink out) {
    String literal = Ascii.text(data, start, length);
    int at = 0;
    while (at < literal.length() && Ascii.isSpace(literal.charAt(at))) {
      at++;
    }
    require(literal.startsWith("(", at++), literal, "Missing left parenthesis.");
    for (int i = 0; i < fields.size(); i++) {
      require(i == 0 || literal.startsWith(",", at++), literal, "Too few columns.");
      StringBuilder text = new StringBuilder();
      int after = field(literal, at, text);
      Items.put(after == at ? null : fields.get(i).parse(text.toString()), out);
      at = after;
    }
    require(literal.startsWith(")", at++), literal, "Too many columns.");
    require(
        literal.substring(at).chars().allMatch(Ascii::isSpace),
        literal,
        "Junk after right parenthesis.");
    out.put(Items.END);
  }

  /** Reads a field without its quotes and escapes, and gives the place after it. */
  private static int field(String literal, int start, StringBuilder text) {
    boolean quoted = false;
    for (int at = start; at < literal.length(); at++) {
      char next = literal.charAt(at);
      if (!quoted && (next == ',' || next == ')')) {
        return at;
      } else if (at + 1 < literal.length()
          && (next == '\\' || (quoted && literal.startsWith("\"\"", at)))) {
        text.append(literal.charAt(++at));
      } else if (next == '"') {
        quoted = !quoted;
      } else {
        text.append(next);
      }
    }
    throw malformed(literal, "Unexpected end of input.");
  }

  private static void require(boolean wellFormed, String literal, String detail) {
    if (!wellFormed) {
      throw malformed(literal, detail);
    }
  }

  private static SqlError malformed(String literal, String detail) {
    return SqlError.of(
            SqlState.INVALID_TEXT_REPRESENTATION, "malformed record literal: \"%s\"", literal)
        .detail("%s", detail);
  }

  @Override
  public void encode(byte[] data, int start, int length, ByteSink out) {
    List<@Nullable Object> values = Items.list(data, start);
    ByteSink text = new ByteSink();
    out.put('(');
    for (int i = 0; i < fields.size(); i++) {
      Object value = values.get(i);
      if (i > 0) {
        out.put(',');
      }
      if (value != null) {
        text.truncate(0);
        text.put(fields.get(i).format(value));
        Quoting.put(text, "(),", false, true, out);
      }
    }
    out.put(')');
  }
}
