package dev.gannet.coordinator.rest;

import static java.util.Objects.requireNonNullElse;

import dev.gannet.coordinator.statement.ResultColumn;
import dev.gannet.core.storage.TextFormat;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.vector.Batch;
import dev.gannet.core.vector.ByteSink;
import dev.gannet.core.vector.Scratch;
import dev.gannet.formats.arrow.ArrowWriter;
import dev.gannet.formats.delimited.TextWriter;
import dev.gannet.functions.datetime.Zone;
import io.javalin.http.Context;
import io.javalin.http.Header;
import io.javalin.http.HttpResponseException;
import io.javalin.http.HttpStatus;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.jetty.http.QuotedQualityCSV;

/** The forms in which a result can be had, best first. */
enum ResultFormat {
  JSON("application/json"),
  CSV("text/csv"),
  ARROW("application/vnd.apache.arrow.stream");

  /** Writes one result. It neither flushes nor closes its stream. */
  interface Writer extends AutoCloseable {
    void write(Batch batch) throws IOException;

    void finish(String tag) throws IOException;

    @Override
    default void close() {}
  }

  private final String mediaType;

  ResultFormat(String mediaType) {
    this.mediaType = mediaType;
  }

  /** The one that the request's {@code Accept} header likes best. */
  static ResultFormat accepted(Context context) {
    QuotedQualityCSV ranges = new QuotedQualityCSV(QuotedQualityCSV.MOST_SPECIFIC_MIME_ORDERING);
    ranges.addValue(requireNonNullElse(context.header(Header.ACCEPT), "*/*"));
    return ranges.getValues().stream()
        .map(range -> range.replaceFirst(";.*", "").strip().toLowerCase(Locale.ROOT))
        .flatMap(range -> Stream.of(values()).filter(format -> format.isIn(range)))
        .findFirst()
        .orElseThrow(
            () ->
                new HttpResponseException(
                    HttpStatus.NOT_ACCEPTABLE.getCode(),
                    "a result can be "
                        + Stream.of(values())
                            .map(format -> format.mediaType)
                            .collect(Collectors.joining(", "))));
  }

  private boolean isIn(String range) {
    return range.equals(mediaType)
        || range.equals("*/*")
        || range.equals(mediaType.replaceFirst("/.*", "/*"));
  }

  String contentType() {
    return this == CSV ? mediaType + "; charset=utf-8" : mediaType;
  }

  Writer writer(List<ResultColumn> columns, Zone zone, OutputStream out) throws IOException {
    List<String> names = columns.stream().map(ResultColumn::name).toList();
    List<SqlType> types = columns.stream().map(ResultColumn::type).toList();
    return switch (this) {
      case JSON -> new JsonResult(columns, zone, out);
      case CSV -> new Csv(names, types, zone, out);
      case ARROW -> new Arrow(new ArrowWriter(names, types, zone, out));
    };
  }

  /** As COPY writes it, with a header. */
  private static final class Csv implements Writer {
    private final TextWriter lines;
    private final ByteSink text = new ByteSink();
    private final Scratch scratch = new Scratch();
    private final OutputStream out;

    Csv(List<String> names, List<SqlType> types, Zone zone, OutputStream out) {
      this.out = out;
      lines =
          new TextWriter(
              types,
              new TextFormat(
                  true,
                  (byte) ',',
                  "",
                  (byte) '"',
                  (byte) '"',
                  TextFormat.Header.NONE,
                  Set.of(),
                  Set.of(),
                  Set.of(),
                  zone.name()));
      if (!names.isEmpty()) {
        lines.writeHeader(names, text);
      }
    }

    @Override
    public void write(Batch batch) throws IOException {
      lines.write(batch, scratch, text);
      send();
    }

    @Override
    public void finish(String tag) throws IOException {
      send();
    }

    private void send() throws IOException {
      out.write(text.array(), 0, text.size());
      text.truncate(0);
    }
  }

  private record Arrow(ArrowWriter stream) implements Writer {
    @Override
    public void write(Batch batch) throws IOException {
      stream.write(batch);
    }

    @Override
    public void finish(String tag) throws IOException {
      stream.finish();
    }

    @Override
    public void close() {
      stream.close();
    }
  }
}
