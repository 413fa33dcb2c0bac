package dev.gannet.core.rpc;

import dev.gannet.core.error.SqlError;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Takes an error apart by its fields, so that a new one travels without a change here. */
final class ErrorFields {
  private static final List<Field> FIELDS =
      Stream.of(SqlError.class.getDeclaredFields())
          .filter(field -> (field.getModifiers() & Modifier.STATIC) == 0)
          .sorted(Comparator.comparing(Field::getName))
          .toList();

  static {
    FIELDS.forEach(field -> field.setAccessible(true));
  }

  private ErrorFields() {}

  /** Its message, and then its fields. */
  static List<@Nullable Object> of(SqlError error) {
    List<@Nullable Object> values = new ArrayList<>();
    values.add(error.getMessage());
    try {
      for (Field field : FIELDS) {
        values.add(field.get(error));
      }
    } catch (IllegalAccessException e) {
      throw SqlError.from(e);
    }
    return values;
  }

  static SqlError toError(List<@Nullable Object> values) {
    SqlError error = SqlError.internal("%s", values.getFirst());
    try {
      for (int i = 0; i < FIELDS.size(); i++) {
        FIELDS.get(i).set(error, values.get(i + 1));
      }
    } catch (IllegalAccessException e) {
      throw SqlError.from(e);
    }
    return error;
  }
}
