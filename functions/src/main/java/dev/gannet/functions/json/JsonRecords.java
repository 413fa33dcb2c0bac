package dev.gannet.functions.json;

import static java.util.Objects.requireNonNull;

import dev.gannet.core.type.Bytes;
import dev.gannet.core.type.SqlType;
import dev.gannet.functions.datetime.Zone;
import dev.gannet.functions.kernel.RowKernel;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Rows from JSON objects. The arguments are a base row, which gives the type, the JSON and the time
 * zone.
 */
record JsonRecords(SqlType type, boolean many)
    implements Function<RowKernel.Row, List<? extends @Nullable Object>> {
  @Override
  public List<@Nullable Object> apply(RowKernel.Row row) {
    List<@Nullable Object> values = new ArrayList<>();
    if (row.isNull(1)) {
      return many
          ? values
          : Collections.<@Nullable Object>nCopies(type.fields().types().size(), null);
    }
    JsonReader reader = new JsonReader(type, Zone.named(row.text(2)));
    for (Object object :
        many ? JsonSets.items(row.bytes(1), false, false) : List.of(row.bytes(1))) {
      values.addAll(reader.row((Bytes) requireNonNull(object), row.get(0)).fields());
    }
    return values;
  }
}
