package dev.gannet.coordinator.pgcatalog;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.google.common.io.Resources;
import dev.gannet.coordinator.system.SystemTable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;

/** The catalogs of what Gannet does not have. Clients join them, and so must find them empty. */
final class EmptyTables {
  private EmptyTables() {}

  static List<SystemTable<?>> all() {
    try {
      return Resources.readLines(
              Resources.getResource(EmptyTables.class, "empty-catalogs.txt"), UTF_8)
          .stream()
          .filter(line -> !line.startsWith("--"))
          .<SystemTable<?>>map(line -> table(Splitter.on(' ').splitToList(line)))
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static SystemTable<?> table(List<String> words) {
    SystemTable<Object> table =
        Catalogs.table(Integer.parseInt(words.get(0)), words.get(1), _ -> List.of());
    for (String column : words.subList(2, words.size())) {
      List<String> parts = Splitter.on(':').splitToList(column);
      table = table.constant(CatalogTypes.named(parts.get(1)), null, parts.get(0));
    }
    return table;
  }
}
