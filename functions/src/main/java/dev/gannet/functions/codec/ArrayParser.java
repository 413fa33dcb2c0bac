package dev.gannet.functions.codec;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.type.ArrayValue;
import dev.gannet.core.type.Items;
import dev.gannet.core.vector.ByteSink;
import dev.gannet.core.vector.FlatVector;
import dev.gannet.core.vector.VectorBuilder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Reads the text of one array. */
final class ArrayParser {
  private static final int END = -1;

  private final byte[] data;
  private final int start;
  private final int end;
  private final TextCodec element;
  private final VectorBuilder elements;
  private final ByteSink text = new ByteSink();

  /** The length of the first subarray seen at each depth, or -1. */
  private final int[] lengths = new int[ArrayValue.MAX_DIMENSIONS];

  /** The depth of the elements, or 0 before the first. */
  private int rank;

  private int at;

  ArrayParser(byte[] data, int start, int length, TextCodec element) {
    this.data = data;
    this.start = start;
    this.end = start + length;
    this.element = element;
    this.elements = VectorBuilder.of(element.type());
    this.at = start;
    Arrays.fill(lengths, -1);
  }

  void parse(ByteSink out) {
    List<ArrayValue.Dimension> declared = bounds();
    if (!declared.isEmpty() && !accept('=')) {
      throw malformed("Missing \"=\" after array dimensions.");
    } else if (peek() != '{') {
      throw malformed("Array value must start with \"{\" or dimension information.");
    }
    subarray(1);
    if (peek() != END) {
      throw malformed("Junk after closing right brace.");
    }
    List<ArrayValue.Dimension> found =
        IntStream.range(0, rank).mapToObj(i -> new ArrayValue.Dimension(1, lengths[i])).toList();
    if (!declared.isEmpty()
        && !declared.stream()
            .map(each -> new ArrayValue.Dimension(1, each.length()))
            .toList()
            .equals(found)) {
      throw malformed("Specified array dimensions do not match array contents.");
    }
    FlatVector values = elements.build();
    for (int i = 0; i < values.size(); i++) {
      Items.put(values, i, out);
    }
    ArrayValue.finish(declared.isEmpty() ? found : declared, out);
  }

  private List<ArrayValue.Dimension> bounds() {
    List<ArrayValue.Dimension> dimensions = new ArrayList<>();
    while (accept('[')) {
      ArrayValue.checkDimensions(dimensions.size() + 1);
      int lower = 1;
      int upper = bound();
      if (at < end && data[at] == ':') {
        at++;
        lower = upper;
        upper = bound();
      }
      if (at == end || data[at++] != ']') {
        throw malformed("Missing \"]\" after array dimensions.");
      } else if (upper < lower) {
        throw SqlError.of(
            SqlState.ARRAY_SUBSCRIPT_ERROR, "upper bound cannot be less than lower bound");
      } else if ((long) upper - lower >= Integer.MAX_VALUE) {
        throw ArrayValue.tooLarge();
      }
      dimensions.add(new ArrayValue.Dimension(lower, upper - lower + 1));
    }
    return dimensions;
  }

  private int bound() {
    int first = at;
    at += at < end && (data[at] == '-' || data[at] == '+') ? 1 : 0;
    int digits = at;
    while (at < end && Ascii.isDigit(data[at])) {
      at++;
    }
    if (at == digits) {
      throw malformed("Missing array dimension value.");
    }
    try {
      return Integer.parseInt(Ascii.text(data, first, at - first));
    } catch (NumberFormatException overflow) {
      throw SqlError.of(SqlState.PROGRAM_LIMIT_EXCEEDED, "array bound is out of integer range")
          .causedBy(overflow);
    }
  }

  private void subarray(int depth) {
    ArrayValue.checkDimensions(depth);
    at++;
    int count = 0;
    if (!accept('}')) {
      do {
        item(depth);
        count++;
      } while (accept(','));
      if (!accept('}')) {
        throw malformed(
            peek() == END ? "Unexpected end of input." : "Incorrectly quoted array element.");
      }
    }
    requireRectangular(lengths[depth - 1] < 0 || lengths[depth - 1] == count);
    lengths[depth - 1] = count;
  }

  private void item(int depth) {
    if (peek() == '{') {
      requireRectangular(rank == 0 || depth < rank);
      subarray(depth + 1);
      return;
    }
    requireRectangular(
        rank == depth || (rank == 0 && (depth == lengths.length || lengths[depth] < 0)));
    rank = depth;
    text.truncate(0);
    if (accept('"')) {
      quoted();
    } else if (!bare() && spellsNull(text)) {
      elements.addNull();
      return;
    }
    element.parse(text.array(), 0, text.size(), elements);
  }

  private void quoted() {
    for (int next = take(); next != '"'; next = take()) {
      text.put(next == '\\' ? take() : next);
    }
  }

  /** Reads an element without quotes, and tells whether it has an escape. */
  private boolean bare() {
    boolean escaped = false;
    int kept = 0;
    while (at == end || (data[at] != ',' && data[at] != '}')) {
      int next = take();
      if (next == '{' || next == '"') {
        throw malformed(
            next == '{' ? "Unexpected \"{\" character." : "Incorrectly quoted array element.");
      }
      escaped |= next == '\\';
      text.put(next == '\\' ? take() : next);
      kept = Ascii.isSpace(next) ? kept : text.size();
    }
    if (kept == 0) {
      throw malformed("Unexpected \"" + (char) data[at] + "\" character.");
    }
    text.truncate(kept);
    return escaped;
  }

  static boolean spellsNull(ByteSink text) {
    return text.size() == 4 && Ascii.text(text.array(), 0, 4).equalsIgnoreCase("null");
  }

  private int take() {
    if (at == end) {
      throw malformed("Unexpected end of input.");
    }
    return data[at++];
  }

  /** The next byte that is not white space. */
  private int peek() {
    while (at < end && Ascii.isSpace(data[at])) {
      at++;
    }
    return at < end ? data[at] & 0xff : END;
  }

  private boolean accept(char expected) {
    boolean found = peek() == expected;
    at += found ? 1 : 0;
    return found;
  }

  private void requireRectangular(boolean rectangular) {
    if (!rectangular) {
      throw malformed("Multidimensional arrays must have sub-arrays with matching dimensions.");
    }
  }

  private SqlError malformed(String detail) {
    return SqlError.of(
            SqlState.INVALID_TEXT_REPRESENTATION,
            "malformed array literal: \"%s\"",
            Ascii.text(data, start, end - start))
        .detail("%s", detail);
  }
}
