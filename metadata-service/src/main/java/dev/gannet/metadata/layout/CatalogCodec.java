package dev.gannet.metadata.layout;

import static java.util.Objects.requireNonNull;

import com.apple.foundationdb.tuple.Tuple;
import com.fasterxml.jackson.annotation.JsonAutoDetect;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.annotation.PropertyAccessor;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import com.fasterxml.jackson.databind.annotation.JsonSerialize;
import com.fasterxml.jackson.databind.exc.UnrecognizedPropertyException;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.util.StdConverter;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.storage.StoredColumn;
import dev.gannet.core.type.Bytes;
import dev.gannet.core.type.Interval;
import dev.gannet.core.type.Numeric;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.type.TypeKind;
import dev.gannet.core.type.TypeParts;
import dev.gannet.core.type.UserType;
import dev.gannet.metadata.CatalogObject;
import dev.gannet.metadata.ObjectKind;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Definitions as (format, kind, the record as JSON). A property that is absent is null, zero, false
 * or empty, so adding a component to a record needs no migration. A kind or property that this
 * program does not know is refused, because writing the object back would lose it.
 */
public final class CatalogCodec {
  private static final int FORMAT = 1;
  private static final JsonMapper JSON = mapper();

  /** A type as it is stored. */
  private record StoredType(
      int oid,
      int typmod,
      TypeParts.@Nullable Element element,
      TypeParts.@Nullable Fields fields,
      TypeParts.@Nullable Labels labels,
      @Nullable UserType domain) {}

  /** Exactly one of these is set. Text keeps every digit, and the numbers that JSON lacks. */
  record StoredValue(
      @Nullable Long integer,
      @Nullable String real,
      @Nullable String base64,
      @Nullable String numeric,
      @Nullable Interval interval) {}

  private CatalogCodec() {}

  public static Tuple encode(CatalogObject object) {
    try {
      return Tuple.from(FORMAT, object.kind().name(), JSON.writeValueAsString(object));
    } catch (JsonProcessingException e) {
      throw SqlError.from(e);
    }
  }

  public static CatalogObject decode(Tuple tuple) {
    if (tuple.getLong(0) != FORMAT) {
      throw Tuples.unknown("format of definition", tuple.get(0));
    }
    ObjectKind kind =
        Stream.of(ObjectKind.values())
            .filter(candidate -> candidate.name().equals(tuple.getString(1)))
            .findFirst()
            .orElseThrow(() -> Tuples.unknown("kind of object", tuple.get(1)));
    try {
      return JSON.readValue(tuple.getString(2), kind.type());
    } catch (UnrecognizedPropertyException e) {
      throw Tuples.unknown("property of a " + kind, e.getPropertyName());
    } catch (JsonProcessingException e) {
      // Jackson's message may quote the definition, and some kinds hold secrets.
      throw SqlError.of(SqlState.DATA_CORRUPTED, "the definition of a %s cannot be read", kind);
    }
  }

  private static JsonMapper mapper() {
    SimpleModule module = new SimpleModule();
    storeAs(module, SqlType.class, StoredType.class, CatalogCodec::storedType, CatalogCodec::type);
    module.setMixInAnnotation(StoredColumn.class, ColumnMixIn.class);
    JsonMapper.Builder builder =
        JsonMapper.builder()
            .addModule(module)
            .visibility(PropertyAccessor.IS_GETTER, JsonAutoDetect.Visibility.NONE)
            .enable(SerializationFeature.ORDER_MAP_ENTRIES_BY_KEYS)
            .defaultPropertyInclusion(
                JsonInclude.Value.construct(
                    JsonInclude.Include.NON_NULL, JsonInclude.Include.ALWAYS));
    for (Class<?> container : List.of(List.class, Set.class, Map.class)) {
      builder.withConfigOverride(
          container,
          override -> override.setSetterInfo(JsonSetter.Value.forValueNulls(Nulls.AS_EMPTY)));
    }
    return builder.build();
  }

  private static <T, S> void storeAs(
      SimpleModule module,
      Class<T> type,
      Class<S> stored,
      Function<T, S> write,
      Function<S, T> read) {
    module.addSerializer(
        type,
        new JsonSerializer<T>() {
          @Override
          public void serialize(T value, JsonGenerator out, SerializerProvider provider)
              throws IOException {
            provider.defaultSerializeValue(write.apply(value), out);
          }
        });
    module.addDeserializer(
        type,
        new JsonDeserializer<T>() {
          @Override
          public T deserialize(JsonParser in, DeserializationContext context) throws IOException {
            return read.apply(context.readValue(in, stored));
          }
        });
  }

  private static StoredType storedType(SqlType type) {
    return new StoredType(
        type.kind().oid(),
        type.modifier(),
        type.parts() instanceof TypeParts.Element element ? element : null,
        type.parts() instanceof TypeParts.Fields fields ? fields : null,
        type.parts() instanceof TypeParts.Labels labels ? labels : null,
        type.domain());
  }

  private static SqlType type(StoredType stored) {
    return new SqlType(
        TypeKind.ofOid(stored.oid()).orElseThrow(() -> Tuples.unknown("type", stored.oid())),
        stored.typmod(),
        stored.element() != null
            ? stored.element()
            : stored.fields() != null ? stored.fields() : stored.labels(),
        stored.domain());
  }

  /** Lends its annotations to {@link StoredColumn}. */
  abstract static class ColumnMixIn {
    @JsonSerialize(converter = ValueWriter.class)
    @JsonDeserialize(converter = ValueReader.class)
    abstract Object missing();
  }

  static final class ValueWriter extends StdConverter<Object, StoredValue> {
    @Override
    public StoredValue convert(Object value) {
      return switch (value) {
        case Long integer -> new StoredValue(integer, null, null, null, null);
        case Double real -> new StoredValue(null, real.toString(), null, null, null);
        case Bytes bytes ->
            new StoredValue(
                null, null, Base64.getEncoder().encodeToString(bytes.array()), null, null);
        case Numeric numeric ->
            new StoredValue(
                null,
                null,
                null,
                numeric.isFinite() ? numeric.toString() : numeric.kind().name(),
                null);
        case Interval interval -> new StoredValue(null, null, null, null, interval);
        default -> throw SqlError.internal("not a SQL value: %s", value.getClass());
      };
    }
  }

  static final class ValueReader extends StdConverter<StoredValue, Object> {
    @Override
    public Object convert(StoredValue stored) {
      if (stored.real() != null) {
        return Double.valueOf(stored.real());
      } else if (stored.base64() != null) {
        return Bytes.wrap(Base64.getDecoder().decode(stored.base64()));
      } else if (stored.numeric() != null) {
        return Character.isLetter(stored.numeric().charAt(0))
            ? new Numeric(Numeric.Kind.valueOf(stored.numeric()), BigDecimal.ZERO)
            : Numeric.of(new BigDecimal(stored.numeric()));
      }
      return stored.integer() != null ? stored.integer() : requireNonNull(stored.interval());
    }
  }
}
