package dev.gannet.coordinator.rest;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.cfg.CoercionAction;
import com.fasterxml.jackson.databind.cfg.CoercionInputShape;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.exc.UnrecognizedPropertyException;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.type.LogicalType;
import dev.gannet.core.error.SqlError;
import io.javalin.http.BadRequestResponse;
import io.javalin.http.ContentType;
import io.javalin.http.Context;
import java.io.IOException;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads requests strictly, and writes replies. */
final class Json {
  static final JsonMapper MAPPER =
      JsonMapper.builder()
          .enable(
              DeserializationFeature.FAIL_ON_TRAILING_TOKENS,
              DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
          .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
          .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
          .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT)
          .disable(MapperFeature.ALLOW_COERCION_OF_SCALARS)
          .disable(StreamWriteFeature.FLUSH_PASSED_TO_STREAM, StreamWriteFeature.AUTO_CLOSE_TARGET)
          .withCoercionConfig(
              LogicalType.Textual,
              text ->
                  Stream.of(
                          CoercionInputShape.Integer,
                          CoercionInputShape.Float,
                          CoercionInputShape.Boolean)
                      .forEach(shape -> text.setCoercion(shape, CoercionAction.Fail)))
          .build();

  private Json() {}

  static ObjectNode body(Context context) throws IOException {
    try {
      if (MAPPER.readTree(context.bodyAsBytes()) instanceof ObjectNode object) {
        return object;
      }
    } catch (JsonProcessingException e) {
      throw new BadRequestResponse("the body is not valid JSON: " + e.getOriginalMessage());
    }
    throw new BadRequestResponse("the body must be a JSON object");
  }

  /** A record whose components are the only properties that the object may have. */
  static <T> T as(ObjectNode object, Class<T> type) throws JsonProcessingException {
    try {
      return MAPPER.treeToValue(object, type);
    } catch (UnrecognizedPropertyException e) {
      throw new BadRequestResponse("unknown property \"%s\"".formatted(e.getPropertyName()));
    } catch (JsonMappingException e) {
      throw new BadRequestResponse(
          "property \"%s\" has a value of the wrong type or size"
              .formatted(e.getPath().getFirst().getFieldName()));
    }
  }

  static <T> T required(@Nullable T value, String property) {
    if (value == null) {
      throw new BadRequestResponse("property \"%s\" is missing".formatted(property));
    }
    return value;
  }

  static void send(Context context, Object reply) {
    try {
      context.contentType(ContentType.JSON).result(MAPPER.writeValueAsBytes(reply));
    } catch (JsonProcessingException e) {
      throw SqlError.from(e);
    }
  }

  static String word(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }
}
