package dev.gannet.metadata;

import java.util.List;
import java.util.regex.Pattern;

/**
 * Names objects as PostgreSQL's messages about dependencies do.
 *
 * @param searchPath the schemas whose objects go without their schema's name
 */
public record Descriptions(Catalog catalog, List<String> searchPath) {
  private static final Pattern PLAIN_NAME = Pattern.compile("[a-z_][a-z0-9_]*");

  public String of(Address address) {
    CatalogObject object = catalog.object(address.oid()).orElseThrow();
    if (address.isWhole()) {
      return of(object);
    }
    String column = ((SchemaObject) object).column(address.column()).orElseThrow().name();
    return (address.isDefault() ? "default value for " : "")
        + "column "
        + column
        + " of "
        + of(object);
  }

  public String of(CatalogObject object) {
    return switch (catalog.object(object.parent()).orElse(null)) {
      case Schema schema -> {
        boolean visible = schema.isTemporary() || searchPath.contains(schema.name());
        yield object.kind()
            + " "
            + (visible ? "" : quoted(schema.name()) + ".")
            + quoted(object.name());
      }
      case SchemaObject relation -> object.kind() + " " + object.name() + " on " + of(relation);
      case null, default -> object.kind() + " " + object.name();
    };
  }

  private static String quoted(String name) {
    return PLAIN_NAME.matcher(name).matches() ? name : '"' + name.replace("\"", "\"\"") + '"';
  }
}
