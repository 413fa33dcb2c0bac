package dev.gannet.formats.delimited;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.storage.StoredColumn;
import dev.gannet.core.storage.TextFormat;
import dev.gannet.core.vector.Batch;
import dev.gannet.core.vector.ByteSink;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Runs COPY's input through a cutter and a parser. */
record Copy(List<StoredColumn> columns, TextFormat format) {
  static TextFormat text(TextFormat.Header header) {
    return new TextFormat(
        false,
        (byte) '\t',
        "\\N",
        (byte) '"',
        (byte) '"',
        header,
        Set.of(),
        Set.of(),
        Set.of(),
        "UTC");
  }

  static TextFormat csv(char escape, TextFormat.Header header) {
    return new TextFormat(
        true,
        (byte) ',',
        "",
        (byte) '"',
        (byte) escape,
        header,
        Set.of(),
        Set.of(),
        Set.of(),
        "UTC");
  }

  List<String> names() {
    return columns.stream().map(StoredColumn::name).toList();
  }

  /** The rows of an input that is fed, cut and parsed in parts of sizes up to {@code limit}. */
  List<List<@Nullable Object>> rows(byte[] input, int limit, Random random) {
    TextCutter cutter =
        new TextCutter(
            "t", names(), format, 1 + random.nextInt(limit), TextCutter.MAX_RECORD_BYTES);
    List<TextPiece> pieces = new ArrayList<>();
    for (int at = 0; at < input.length; ) {
      int length = Math.min(input.length - at, random.nextInt(limit + 1));
      pieces.addAll(cutter.add(ByteBuffer.wrap(input, at, length)));
      at += length;
    }
    pieces.addAll(cutter.finish());
    return parse(pieces, 1 + random.nextInt(limit));
  }

  private List<List<@Nullable Object>> parse(List<TextPiece> pieces, int maxRows) {
    TextParser parser = new TextParser("t", columns, format, maxRows);
    List<List<@Nullable Object>> rows = new ArrayList<>();
    for (TextPiece piece : pieces) {
      // Other bytes around the piece must not matter.
      ByteSink padded = new ByteSink();
      padded.put("\"\\");
      padded.put(piece.bytes().array());
      padded.put("\n\"x");
      parser.start(piece.firstLine(), padded.array(), 2, piece.bytes().length());
      while (parser.hasNext()) {
        Batch batch = parser.next();
        assertThat(batch.size()).isBetween(1, maxRows);
        for (int row : IntStream.range(0, batch.size()).toArray()) {
          rows.add(Arrays.stream(batch.columns()).map(column -> column.get(row)).toList());
        }
      }
    }
    return rows;
  }

  /** The rows, or else the error's code, message and context. */
  String outcome(byte[] input, int limit, Random random) {
    try {
      return rows(input, limit, random).toString();
    } catch (SqlError e) {
      return e.state().code() + " " + e.getMessage() + " @ " + e.context();
    }
  }
}
