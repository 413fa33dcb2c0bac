package dev.gannet.metadata;

import dev.gannet.core.type.SqlType;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** An object, or a column or default of it, needs something else to exist. */
public record Dependency(Address dependent, Address on, Dependency.Kind kind) {
  /** What dropping {@code on} does to the dependent. */
  public enum Kind {
    /** It is refused without CASCADE. */
    NORMAL,
    /** The dependent goes too, unreported. */
    OWNED,
    /** As OWNED, and the dependent cannot be dropped by itself. */
    INTERNAL
  }

  public static Dependency normal(int dependent, Address on) {
    return new Dependency(Address.of(dependent), on, Kind.NORMAL);
  }

  public static Dependency owned(int dependent, Address on) {
    return new Dependency(Address.of(dependent), on, Kind.OWNED);
  }

  /** What a column needs to have a type: nothing, if that is built in. */
  public static Stream<Dependency> onType(Address dependent, SqlType type) {
    return IntStream.of(type.domain() == null && type.isArray() ? type.element().oid() : type.oid())
        .filter(oid -> oid >= CatalogObject.FIRST_OID)
        .mapToObj(oid -> new Dependency(dependent, Address.of(oid), Kind.NORMAL));
  }
}
