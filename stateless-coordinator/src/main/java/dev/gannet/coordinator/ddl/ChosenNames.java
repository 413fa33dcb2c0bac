package dev.gannet.coordinator.ddl;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.function.Predicate;

/** Makes up names for constraints, indexes and sequences, as PostgreSQL does. */
final class ChosenNames {
  private static final int MAX_BYTES = 63;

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
    int room = MAX_BYTES - label.length() - (columns.isEmpty() ? 1 : 2);
    byte[] first = table.getBytes(StandardCharsets.UTF_8);
    byte[] second = columns.getBytes(StandardCharsets.UTF_8);
    int secondBytes = Math.min(second.length, Math.max(room / 2, room - first.length));
    return clip(first, room - secondBytes)
        + (columns.isEmpty() ? "" : "_" + clip(second, secondBytes))
        + "_"
        + label;
  }

  private static String clip(byte[] text, int bytes) {
    int end = Math.min(bytes, text.length);
    while (end < text.length && (text[end] & 0xc0) == 0x80) {
      end--;
    }
    return new String(text, 0, end, StandardCharsets.UTF_8);
  }
}
