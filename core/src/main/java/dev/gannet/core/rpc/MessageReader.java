package dev.gannet.core.rpc;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import io.netty.buffer.ByteBuf;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Decodes what {@link MessageWriter} wrote. The only code that a message can make it run is the
 * constructors of Gannet's own records.
 */
public final class MessageReader {
  private static final Tag[] TAGS = Tag.values();
  private static final ClassValue<Map<String, Object>> CONSTANTS =
      new ClassValue<>() {
        @Override
        protected Map<String, Object> computeValue(Class<?> type) {
          Map<String, Object> constants = new HashMap<>();
          for (Object constant : type.getEnumConstants()) {
            constants.put(((Enum<?>) constant).name(), constant);
          }
          return constants;
        }
      };

  private final ByteBuf in;
  private final List<Object> records = new ArrayList<>();
  private final List<Class<?>> classes = new ArrayList<>();

  private MessageReader(ByteBuf in) {
    this.in = in;
  }

  /** Reads one value. Bytes that are not one raise {@code 08P01}. */
  public static @Nullable Object read(ByteBuf in) {
    try {
      return new MessageReader(in).value();
    } catch (SqlError e) {
      throw e;
    } catch (RuntimeException e) {
      throw malformed(e.toString()).causedBy(e);
    } catch (StackOverflowError e) {
      throw SqlError.from(e);
    }
  }

  /** Reads one value of a known class. */
  public static <T> T read(ByteBuf in, Class<T> type) {
    Object value = read(in);
    if (value == null || !type.isInstance(value)) {
      throw malformed("it is not a " + type.getSimpleName());
    }
    return type.cast(value);
  }

  static SqlError malformed(String why) {
    return SqlError.of(SqlState.PROTOCOL_VIOLATION, "invalid message from another node: %s", why)
        .hint("All nodes of a cluster must run the same version.");
  }

  private @Nullable Object value() {
    return switch (TAGS[in.readByte()]) {
      case NULL -> null;
      case LEAF -> Leaf.ALL.get(in.readByte()).reader().apply(in);
      case REPEAT -> records.get(in.readInt());
      case RECORD -> record(Shape.of(type()));
      case ENUM -> Objects.requireNonNull(CONSTANTS.get(type()).get(Leaf.readString(in)));
      case LIST -> Collections.unmodifiableList(values());
      case SET -> Collections.unmodifiableSet(new LinkedHashSet<>(values()));
      case MAP -> map(values());
      case OPTIONAL -> values().stream().findFirst();
      case ERROR -> ErrorFields.toError(values());
    };
  }

  private List<@Nullable Object> values() {
    List<@Nullable Object> values = new ArrayList<>();
    for (int left = Leaf.readCount(in); left > 0; left--) {
      values.add(value());
    }
    return values;
  }

  private static Map<?, ?> map(List<@Nullable Object> values) {
    Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
    for (int i = 0; i < values.size(); i += 2) {
      map.put(values.get(i), values.get(i + 1));
    }
    return Collections.unmodifiableMap(map);
  }

  private Object record(Shape shape) {
    @Nullable Object[] components = new Object[shape.size()];
    for (int i = 0; i < components.length; i++) {
      components[i] = value();
    }
    Object record = shape.create(components);
    records.add(record);
    return record;
  }

  private Class<?> type() {
    int number = in.readUnsignedShort();
    if (number == classes.size()) {
      classes.add(Shape.named(Leaf.readString(in)));
    }
    return classes.get(number);
  }
}
