package dev.gannet.metadata;

import dev.gannet.core.error.SqlError;
import java.lang.reflect.RecordComponent;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Changes to the components that objects of many kinds have. */
public final class Copies {
  private Copies() {}

  public static <T extends CatalogObject> T renamed(T object, String name) {
    return with(object, "name", name);
  }

  public static <T extends CatalogObject> T ownedBy(T object, int role) {
    return with(object, "owner", role);
  }

  public static <T extends CatalogObject> T inSchema(T object, int schema) {
    T moved = with(object, "schema", schema);
    return moved instanceof Table table ? sameClass(object, table.edit().build()) : moved;
  }

  /** A copy of a record in which one component has another value. */
  public static <T extends CatalogObject> T with(
      T object, String component, @Nullable Object value) {
    RecordComponent[] components = object.getClass().getRecordComponents();
    if (Stream.of(components).noneMatch(each -> each.getName().equals(component))) {
      throw SqlError.internal("a %s has no %s", object.kind(), component);
    }
    try {
      @Nullable Object[] values = new Object[components.length];
      for (int i = 0; i < values.length; i++) {
        values[i] =
            components[i].getName().equals(component)
                ? value
                : components[i].getAccessor().invoke(object);
      }
      Class<?>[] types =
          Stream.of(components).map(RecordComponent::getType).toArray(Class<?>[]::new);
      return sameClass(object, object.getClass().getConstructor(types).newInstance(values));
    } catch (ReflectiveOperationException e) {
      throw SqlError.from(e);
    }
  }

  @SuppressWarnings("unchecked") // The cast is checked against the model's class.
  private static <T extends CatalogObject> T sameClass(T model, CatalogObject copy) {
    return (T) model.getClass().cast(copy);
  }
}
