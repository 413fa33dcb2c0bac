package dev.gannet.coordinator.rest;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.gannet.coordinator.statement.ResultColumn;
import dev.gannet.core.type.Representation;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.type.TypeKind;
import dev.gannet.core.vector.Batch;
import dev.gannet.core.vector.ByteSink;
import dev.gannet.core.vector.FlatVector;
import dev.gannet.core.vector.Scratch;
import dev.gannet.functions.codec.TextCodec;
import dev.gannet.functions.datetime.Zone;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;

/**
 * A result as one JSON object. Booleans, finite numbers and JSON values are themselves, with every
 * digit, and all else is PostgreSQL's text.
 */
final class JsonResult implements ResultFormat.Writer {
  private final JsonGenerator json;
  private final List<SqlType> types;
  private final List<TextCodec> codecs;
  private final ByteSink text = new ByteSink();
  private long rows;

  JsonResult(List<ResultColumn> columns, Zone zone, OutputStream out) throws IOException {
    types = columns.stream().map(ResultColumn::type).toList();
    codecs = types.stream().map(type -> TextCodec.of(type, zone)).toList();
    json = Json.MAPPER.createGenerator(out);
    json.writeStartObject();
    json.writeArrayFieldStart("columns");
    for (ResultColumn column : columns) {
      json.writeStartObject();
      json.writeStringField("name", column.name());
      json.writeStringField("type", column.type().toString());
      json.writeEndObject();
    }
    json.writeEndArray();
    json.writeArrayFieldStart("rows");
  }

  @Override
  public void write(Batch batch) throws IOException {
    FlatVector[] columns = new FlatVector[types.size()];
    Arrays.setAll(columns, i -> batch.column(i).flatten(Scratch.OWNED));
    for (int row = 0; row < batch.size(); row++) {
      json.writeStartArray();
      for (int i = 0; i < columns.length; i++) {
        if (columns[i].isNull(row)) {
          json.writeNull();
        } else {
          text.truncate(0);
          codecs.get(i).format(columns[i], row, text);
          writeValue(types.get(i).kind());
        }
      }
      json.writeEndArray();
    }
    rows += batch.size();
  }

  private void writeValue(TypeKind kind) throws IOException {
    boolean isNumber =
        kind.isInteger()
            || kind == TypeKind.NUMERIC
            || kind.representation() == Representation.DOUBLE;
    if (kind == TypeKind.BOOL) {
      json.writeBoolean(text.array()[0] == 't');
    } else if (kind == TypeKind.JSON
        || kind == TypeKind.JSONB
        || (isNumber && Character.isDigit(text.array()[text.size() - 1]))) {
      json.writeRawValue(new String(text.array(), 0, text.size(), UTF_8));
    } else {
      json.writeUTF8String(text.array(), 0, text.size());
    }
  }

  @Override
  public void finish(String tag) throws IOException {
    json.writeEndArray();
    json.writeNumberField("rowCount", rows);
    json.writeStringField("command", tag);
    json.writeEndObject();
    json.close();
  }
}
