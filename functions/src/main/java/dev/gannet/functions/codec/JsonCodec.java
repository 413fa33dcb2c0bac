package dev.gannet.functions.codec;

import dev.gannet.core.type.SqlType;
import dev.gannet.core.type.TypeKind;
import dev.gannet.core.vector.ByteSink;
import dev.gannet.functions.json.Json;
import dev.gannet.functions.json.JsonParser;
import dev.gannet.functions.jsonpath.JsonPath;

/**
 * The types that are held as their text: json as it was given, jsonb and jsonpath in their one
 * spelling.
 */
record JsonCodec(SqlType type) implements BytesCodec {
  @Override
  public void decode(byte[] data, int start, int length, ByteSink out) {
    if (type.kind() == TypeKind.JSON) {
      JsonParser.check(data, start, length);
      out.put(data, start, length);
    } else if (type.kind() == TypeKind.JSONPATH) {
      JsonPath.read(data, start, length).write(out);
    } else {
      Json.read(data, start, length).write(out);
    }
  }

  @Override
  public void encode(byte[] data, int start, int length, ByteSink out) {
    out.put(data, start, length);
  }
}
