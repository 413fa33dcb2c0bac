package dev.gannet.functions.datetime;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The abbreviations of time zones, each of which stands for one offset. */
public final class ZoneAbbreviations {
  private static final Map<String, Zone> ZONES = load();

  private ZoneAbbreviations() {}

  public static @Nullable Zone find(String letters) {
    return ZONES.get(letters.toLowerCase(Locale.ROOT));
  }

  private static Map<String, Zone> load() {
    try (InputStream list =
        requireNonNull(ZoneAbbreviations.class.getResourceAsStream("zone-abbreviations.txt"))) {
      return new String(list.readAllBytes(), UTF_8)
          .lines()
          .filter(line -> !line.startsWith("--"))
          .map(line -> List.of(line.split(" ")))
          .collect(
              Collectors.toUnmodifiableMap(
                  List::getFirst,
                  words ->
                      Zone.fixed(
                          words.getFirst().toUpperCase(Locale.ROOT),
                          Integer.parseInt(words.get(1)))));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
