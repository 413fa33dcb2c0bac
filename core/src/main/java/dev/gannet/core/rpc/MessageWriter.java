package dev.gannet.core.rpc;

import dev.gannet.core.error.SqlError;
import io.netty.buffer.ByteBuf;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Encodes values: Gannet's own records and enums, lists, sets, maps, optionals, errors, and the
 * types that {@link Leaf} lists. Each value names its own class, so a new record, field or member
 * of a sealed interface needs nothing here. Collections keep their order.
 */
public final class MessageWriter {
  private final ByteBuf out;
  private final IdentityHashMap<Object, Integer> records = new IdentityHashMap<>();
  private final Map<Class<?>, Integer> classes = new HashMap<>();

  private MessageWriter(ByteBuf out) {
    this.out = out;
  }

  public static void write(ByteBuf out, @Nullable Object value) {
    new MessageWriter(out).value(value);
  }

  private void value(@Nullable Object value) {
    if (value == null) {
      tag(Tag.NULL);
      return;
    }
    int leaf = Leaf.indexOf(value.getClass());
    if (leaf >= 0) {
      Leaf.ALL.get(leaf).write(tag(Tag.LEAF).writeByte(leaf), value);
      return;
    }
    switch (value) {
      case Record record -> record(record);
      case Enum<?> constant -> {
        type(Tag.ENUM, constant.getDeclaringClass());
        Leaf.writeString(out, constant.name());
      }
      case Set<?> set -> values(Tag.SET, set);
      case Collection<?> list -> values(Tag.LIST, list);
      case Map<?, ?> map -> values(Tag.MAP, flatten(map));
      case Optional<?> optional -> values(Tag.OPTIONAL, optional.stream().toList());
      case SqlError error -> values(Tag.ERROR, ErrorFields.of(error));
      default -> throw unsendable(value.getClass());
    }
  }

  private static List<@Nullable Object> flatten(Map<?, ?> map) {
    List<@Nullable Object> values = new ArrayList<>();
    map.forEach((key, value) -> Collections.addAll(values, key, value));
    return values;
  }

  private void values(Tag tag, Collection<?> values) {
    Object[] snapshot = values.toArray();
    tag(tag).writeInt(snapshot.length);
    for (Object value : snapshot) {
      value(value);
    }
  }

  private void record(Record record) {
    Integer earlier = records.get(record);
    if (earlier != null) {
      tag(Tag.REPEAT).writeInt(earlier);
      return;
    }
    type(Tag.RECORD, record.getClass());
    Shape shape = Shape.of(record.getClass());
    for (int i = 0; i < shape.size(); i++) {
      value(shape.component(record, i));
    }
    records.put(record, records.size());
  }

  /** Writes a class's number in this message, and its name the first time. */
  private void type(Tag tag, Class<?> type) {
    Integer known = classes.get(type);
    tag(tag).writeShort(known == null ? classes.size() : known);
    if (known == null) {
      if (!Shape.isAllowed(type)) {
        throw unsendable(type);
      }
      classes.put(type, classes.size());
      Leaf.writeString(out, type.getName());
    }
  }

  private ByteBuf tag(Tag tag) {
    return out.writeByte(tag.ordinal());
  }

  private static SqlError unsendable(Class<?> type) {
    return SqlError.internal("a %s cannot be sent to another node", type.getName());
  }
}
