package dev.gannet.core.rpc;

import dev.gannet.core.error.SqlError;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.RecordComponent;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** How to take a record apart and put it together again. */
final class Shape {
  private static final String OUR_CLASSES = "dev.gannet.";
  private static final Map<String, Class<?>> CLASSES = new ConcurrentHashMap<>();
  private static final ClassValue<Shape> SHAPES =
      new ClassValue<>() {
        @Override
        protected Shape computeValue(Class<?> type) {
          try {
            return new Shape(type);
          } catch (ReflectiveOperationException e) {
            throw SqlError.from(e);
          }
        }
      };

  private final Field[] fields;
  private final Constructor<?> constructor;

  private Shape(Class<?> type) throws ReflectiveOperationException {
    RecordComponent[] components = type.getRecordComponents();
    fields = new Field[components.length];
    Class<?>[] types = new Class<?>[components.length];
    for (int i = 0; i < components.length; i++) {
      fields[i] = type.getDeclaredField(components[i].getName());
      fields[i].setAccessible(true);
      types[i] = components[i].getType();
    }
    constructor = type.getDeclaredConstructor(types);
    constructor.setAccessible(true);
  }

  static Shape of(Class<?> record) {
    return SHAPES.get(record);
  }

  /** Whether a message may name this class: only Gannet's own records and enums. */
  static boolean isAllowed(Class<?> type) {
    return type.getName().startsWith(OUR_CLASSES) && (type.isRecord() || type.isEnum());
  }

  /** Finds an allowed class, and runs no code of any other. */
  static Class<?> named(String name) {
    return CLASSES.computeIfAbsent(name, Shape::load);
  }

  private static Class<?> load(String name) {
    try {
      if (name.startsWith(OUR_CLASSES)) {
        Class<?> type = Class.forName(name, false, Shape.class.getClassLoader());
        if (isAllowed(type)) {
          return type;
        }
      }
    } catch (ClassNotFoundException _) {
      // Refused below, like any other name.
    }
    throw MessageReader.malformed("\"" + name + "\" is not a type of message");
  }

  int size() {
    return fields.length;
  }

  @Nullable Object component(Record record, int index) {
    try {
      return fields[index].get(record);
    } catch (IllegalAccessException e) {
      throw SqlError.from(e);
    }
  }

  Object create(@Nullable Object[] components) {
    try {
      return constructor.newInstance(components);
    } catch (ReflectiveOperationException | IllegalArgumentException e) {
      throw MessageReader.malformed("it does not fit " + constructor.getName()).causedBy(e);
    }
  }
}
