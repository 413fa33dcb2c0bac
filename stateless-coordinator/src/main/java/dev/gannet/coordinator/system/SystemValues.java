package dev.gannet.coordinator.system;

import dev.gannet.core.type.ArrayValue;
import dev.gannet.core.type.Bytes;
import dev.gannet.core.type.Encoded;
import dev.gannet.core.type.Interval;
import dev.gannet.core.type.Numeric;
import dev.gannet.core.type.ObjectReference;
import dev.gannet.core.type.Representation;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.type.TypeKind;
import dev.gannet.functions.datetime.Timestamps;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Turns the Java values that system tables and the coordinator's functions give into SQL values.
 */
public final class SystemValues {
  private SystemValues() {}

  public static @Nullable Object of(@Nullable Object value, SqlType type) {
    return switch (value) {
      case null -> null;
      case Optional<?> optional -> of(optional.orElse(null), type);
      case Encoded encoded -> encoded.toBytes();
      case List<?> elements -> array(elements, type).toBytes();
      case Number oid when type.kind().isReference() ->
          ObjectReference.unnamed(oid.longValue()).toBytes();
      case Boolean flag -> flag ? 1L : 0L;
      case Number number when type.representation() == Representation.DOUBLE ->
          number.doubleValue();
      case Number number when type.representation() == Representation.LONG -> number.longValue();
      case Instant instant -> Timestamps.of(instant);
      case Duration duration -> new Interval(0, 0, TimeUnit.MICROSECONDS.convert(duration));
      case Bytes _, Numeric _, Interval _ -> value;
      case Enum<?> constant -> of(constant.name().toLowerCase(Locale.ROOT), type);
      default -> Bytes.of(value.toString());
    };
  }

  private static ArrayValue array(List<?> elements, SqlType type) {
    List<@Nullable Object> values = new ArrayList<>();
    elements.forEach(element -> values.add(of(element, type.element())));
    return ArrayValue.startingAt(type.kind() == TypeKind.ARRAY ? 1 : 0, values);
  }
}
