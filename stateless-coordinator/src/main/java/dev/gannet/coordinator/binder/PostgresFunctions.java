package dev.gannet.coordinator.binder;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.gannet.core.type.TypeKind;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The functions and operators that PostgreSQL has. They take part in choosing an overload, so that
 * a call of one that Gannet lacks is refused as not built: never reported as a mistake, and never
 * given to another overload.
 */
final class PostgresFunctions {
  private static final Map<String, List<List<TypeKind>>> OVERLOADS = load();

  private PostgresFunctions() {}

  static boolean has(String name) {
    return OVERLOADS.containsKey(name) || name.startsWith("pg_");
  }

  /** The overloads that take only types that Gannet has. */
  static List<List<TypeKind>> overloads(String name) {
    return OVERLOADS.getOrDefault(name, List.of());
  }

  private static Map<String, List<List<TypeKind>>> load() {
    try (InputStream list =
        requireNonNull(PostgresFunctions.class.getResourceAsStream("postgres-functions.txt"))) {
      return new String(list.readAllBytes(), UTF_8)
          .lines()
          .filter(line -> !line.startsWith("--"))
          .map(line -> List.of(line.split(" ")))
          .collect(
              Collectors.toUnmodifiableMap(
                  List::getFirst,
                  words -> words.stream().skip(1).map(PostgresFunctions::kinds).toList()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Reads {@code (text,int4)}. */
  private static List<TypeKind> kinds(String overload) {
    return Stream.of(overload.split("[(,)]"))
        .filter(name -> !name.isEmpty())
        .map(
            name ->
                Stream.of(TypeKind.values())
                    .filter(kind -> kind.catalogName().equals(name))
                    .findFirst()
                    .orElseThrow())
        .toList();
  }
}
