package dev.gannet.metadata.history;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.storage.StoredColumn;
import dev.gannet.core.type.SqlType;
import dev.gannet.metadata.Address;
import dev.gannet.metadata.Catalog;
import dev.gannet.metadata.CatalogObject;
import dev.gannet.metadata.DefinedType;
import dev.gannet.metadata.Dependency;
import dev.gannet.metadata.Table;
import dev.gannet.metadata.TableEditor;
import dev.gannet.metadata.transaction.CatalogOverlay;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** Fits old definitions into the present catalog, from which things that they need may be gone. */
final class LooseEnds {
  private final Catalog catalog;
  private final Consumer<SqlError> notices;
  private final Map<Integer, CatalogObject> members = new LinkedHashMap<>();

  /** The members and their parts. */
  private final Map<Integer, CatalogObject> defined = new HashMap<>();

  private final int root;

  private LooseEnds(List<CatalogObject> family, Catalog catalog, Consumer<SqlError> notices) {
    this.catalog = catalog;
    this.notices = notices;
    root = family.getFirst().oid();
    family.forEach(member -> put(member instanceof Table table ? withPresentTypes(table) : member));
  }

  /**
   * The family without the views, defaults, constraints and indexes that need something missing,
   * each with a notice. It fails rather than leave out a column or the first member.
   */
  static List<CatalogObject> cut(
      List<CatalogObject> family, Catalog catalog, Consumer<SqlError> notices) {
    LooseEnds ends = new LooseEnds(family, catalog, notices);
    for (boolean changed = true; changed; ) {
      changed = false;
      for (CatalogObject member : List.copyOf(ends.members.values())) {
        changed |= ends.cutOne(member);
      }
    }
    return List.copyOf(ends.members.values());
  }

  /** A column holds a copy of its type, which may have gained labels or another name since. */
  private Table withPresentTypes(Table table) {
    TableEditor editor = table.edit();
    for (StoredColumn column : table.columns()) {
      SqlType old = column.type();
      boolean isArray = old.domain() == null && old.isArray();
      int oid = isArray ? old.element().oid() : old.oid();
      if (oid >= CatalogObject.FIRST_OID) {
        catalog
            .object(oid, DefinedType.class)
            .ifPresent(
                present ->
                    editor.putColumn(
                        new StoredColumn(
                            column.id(),
                            column.name(),
                            isArray ? present.type().array() : present.type(),
                            column.notNull(),
                            column.missing())));
      }
    }
    return editor.build();
  }

  private void put(CatalogObject member) {
    members.put(member.oid(), member);
    CatalogOverlay.withParts(member).forEach(piece -> defined.put(piece.oid(), piece));
  }

  private boolean cutOne(CatalogObject member) {
    if (!exists(Address.of(member.parent()))) {
      replace(member, Optional.empty());
      return true;
    }
    for (CatalogObject piece : CatalogOverlay.withParts(member)) {
      for (Dependency need : piece.dependencies()) {
        if (!exists(need.on())) {
          cutPiece(member, piece, need.dependent());
          return true;
        }
      }
    }
    return false;
  }

  private void cutPiece(CatalogObject member, CatalogObject piece, Address address) {
    boolean isColumn = member instanceof Table && !address.isWhole() && !address.isDefault();
    if (isColumn || address.equals(Address.of(root))) {
      throw SqlError.of(
          SqlState.UNDEFINED_OBJECT,
          "something that %s \"%s\" depends on no longer exists",
          member.kind(),
          member.name());
    }
    String what = address.isDefault() ? "a default of " + piece.kind() : piece.kind().toString();
    notices.accept(
        SqlError.of(
            SqlState.SUCCESSFUL_COMPLETION,
            "leaving out %s \"%s\", because something that it depends on no longer exists",
            what,
            piece.name()));
    replace(member, address.equals(member.address()) ? Optional.empty() : member.without(address));
  }

  private void replace(CatalogObject member, Optional<CatalogObject> rest) {
    CatalogOverlay.withParts(member).forEach(piece -> defined.remove(piece.oid()));
    rest.ifPresentOrElse(this::put, () -> members.remove(member.oid()));
  }

  private boolean exists(Address address) {
    CatalogObject member = defined.get(address.oid());
    return address.oid() < CatalogObject.FIRST_OID
        || Optional.ofNullable(member)
            .or(() -> catalog.object(address.oid()))
            .filter(address::isIn)
            .isPresent();
  }
}
