package dev.gannet.core.type;

import dev.gannet.core.vector.ByteSink;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A row's fields, each of the class that its representation names. Its bytes are its {@link Items}.
 */
public record RowValue(List<@Nullable Object> fields) implements Encoded {
  public static RowValue read(Bytes bytes) {
    return new RowValue(Items.list(bytes.array(), 0));
  }

  @Override
  public void write(ByteSink out) {
    fields.forEach(field -> Items.put(field, out));
    out.put(Items.END);
  }
}
