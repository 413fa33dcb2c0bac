package dev.gannet.coordinator.ddl;

import com.google.common.base.Utf8;
import dev.gannet.coordinator.parser.Identifiers;
import java.util.List;
import java.util.function.Predicate;

/** Makes up names for constraints, indexes and sequences, as PostgreSQL does. */
final class ChosenNames {
  private ChosenNames() {}

  /** {@code table_columns_label}, cut to fit, with a number after it if that name is taken. */
  static String choose(String table, List<String> columns, String label, Predicate<String> taken) {
    String name = join(table, String.join("_", columns), label);
    for (int number = 1; taken.test(name); number++) {
      name = join(table, String.join("_", columns), label + number);
    }
    return name;
  }

  /** The longer of the first two parts gives way. */
  private static String join(String table, String columns, String label) {
    int room = Identifiers.MAX_BYTES - label.length() - (columns.isEmpty() ? 1 : 2);
    int share =
        Math.min(Utf8.encodedLength(columns), Math.max(room / 2, room - Utf8.encodedLength(table)));
    return Identifiers.clipped(table, room - share)
        + (columns.isEmpty() ? "" : "_" + Identifiers.clipped(columns, share))
        + "_"
        + label;
  }
}
