package dev.gannet.metadata.history;

import dev.gannet.metadata.Catalog;
import dev.gannet.metadata.CatalogObject;
import dev.gannet.metadata.Constraint;
import dev.gannet.metadata.Copies;
import dev.gannet.metadata.Index;
import dev.gannet.metadata.NameSpace;
import dev.gannet.metadata.Sequence;
import dev.gannet.metadata.Table;
import dev.gannet.metadata.TableEditor;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.StandardCharsets;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Puts a table's family in a schema under a name. Its indexes and sequences share the schema's
 * names, so they take free ones.
 */
final class Placement {
  private static final int MAX_NAME_BYTES = 63;

  private final Catalog catalog;
  private final int schema;
  private final Table table;
  private final String name;
  private final Set<String> taken = new HashSet<>();

  private Placement(Catalog catalog, int schema, Table table, String name) {
    this.catalog = catalog;
    this.schema = schema;
    this.table = table;
    this.name = name;
    taken.add(name);
  }

  static List<CatalogObject> of(
      List<CatalogObject> family, Catalog catalog, int schema, String name) {
    Placement placement = new Placement(catalog, schema, (Table) family.getFirst(), name);
    return family.stream().map(placement::place).toList();
  }

  private CatalogObject place(CatalogObject member) {
    if (member instanceof Sequence sequence) {
      return Copies.inSchema(Copies.renamed(sequence, freeName(sequence)), schema);
    } else if (!(member instanceof Table)) {
      return member;
    }
    TableEditor editor = table.edit().schema(schema).name(name);
    for (Index index : table.indexes()) {
      String free = freeName(index);
      editor.putPart(Copies.renamed(index, free));
      for (Constraint key : table.constraints()) {
        if (key.oid() == index.constraint()) {
          editor.putPart(Copies.renamed(key, free));
        }
      }
    }
    return editor.build();
  }

  private String freeName(CatalogObject object) {
    String prefix = table.name() + "_";
    String wanted =
        object.name().startsWith(prefix)
            ? name + "_" + object.name().substring(prefix.length())
            : object.name();
    for (int number = 0; ; number++) {
      String candidate = withSuffix(wanted, number == 0 ? "" : Integer.toString(number));
      if (catalog
              .child(schema, NameSpace.RELATION, candidate)
              .filter(holder -> holder.oid() != object.oid())
              .isEmpty()
          && taken.add(candidate)) {
        return candidate;
      }
    }
  }

  private static String withSuffix(String name, String suffix) {
    CharBuffer rest = CharBuffer.wrap(name);
    // The encoder stops before the first character that does not fit.
    StandardCharsets.UTF_8
        .newEncoder()
        .encode(rest, ByteBuffer.allocate(MAX_NAME_BYTES - suffix.length()), true);
    return name.substring(0, rest.position()) + suffix;
  }
}
