package dev.gannet.coordinator.ddl;

import dev.gannet.core.storage.StoredColumn;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.type.TypeKind;
import dev.gannet.core.type.TypeParts;
import dev.gannet.metadata.CatalogObject;
import dev.gannet.metadata.Copies;
import dev.gannet.metadata.DefinedType;
import dev.gannet.metadata.LockMode;
import dev.gannet.metadata.Table;
import dev.gannet.metadata.TableEditor;
import java.util.List;
import java.util.stream.Stream;

/** Keeps the columns and types that are built on a type in step with it. */
record TypeUses(Editing editing) {
  /** What depends on a type, directly or through other types. */
  private List<CatalogObject> users(DefinedType type) {
    return editing.transaction().dependents(type.oid()).stream()
        .flatMap(
            user ->
                user instanceof DefinedType outer
                    ? Stream.concat(Stream.of(user), users(outer).stream())
                    : Stream.of(user))
        .distinct()
        .toList();
  }

  void lock(DefinedType type) {
    users(type).stream()
        .filter(Table.class::isInstance)
        .forEach(table -> editing.lock(table, LockMode.ACCESS_EXCLUSIVE));
  }

  /** Replaces a type, and every copy of it. */
  void replace(DefinedType old, DefinedType changed) {
    editing.transaction().replace(old, changed);
    if (old.type().equals(changed.type())) {
      return;
    }
    for (CatalogObject user : editing.transaction().dependents(old.oid())) {
      CatalogObject current = editing.transaction().object(user.oid()).orElseThrow();
      if (current instanceof Table table) {
        TableEditor editor = table.edit();
        table
            .columns()
            .forEach(
                column ->
                    editor.putColumn(
                        new StoredColumn(
                            column.id(),
                            column.name(),
                            refreshed(column.type(), changed),
                            column.notNull(),
                            column.missing())));
        editing.transaction().replace(table, editor.build());
      } else if (current instanceof DefinedType outer) {
        replace(outer, rebuilt(outer, changed));
      }
    }
  }

  private static DefinedType rebuilt(DefinedType outer, DefinedType changed) {
    if (outer.base() != null) {
      SqlType base = refreshed(outer.base(), changed);
      return Copies.with(
          Copies.with(outer, "base", base),
          "type",
          new SqlType(base.kind(), base.modifier(), base.parts(), outer.type().domain()));
    }
    TypeParts.Fields fields = outer.type().fields();
    return Copies.with(
        outer,
        "type",
        SqlType.of(
            TypeKind.ROW,
            new TypeParts.Fields(
                fields.names(),
                fields.types().stream().map(field -> refreshed(field, changed)).toList(),
                fields.identity())));
  }

  private static SqlType refreshed(SqlType type, DefinedType changed) {
    return type.oid() == changed.oid()
        ? changed.type()
        : type.oid() == changed.type().array().oid() && type.domain() == null
            ? changed.type().array()
            : type;
  }

  /** Raises the error, if any, that stored values have with the constraints of a domain. */
  void validate(DefinedType domain) {
    for (CatalogObject user : users(domain)) {
      if (user instanceof Table table) {
        validate(table);
      }
    }
  }

  /** The same, for each column of a table whose type is or holds a domain. */
  void validate(Table table) {
    for (StoredColumn column : table.columns()) {
      if (column.type().contains(part -> part.domain() != null) && !table.unpopulated()) {
        editing.rows().value(editing.binder().domainTest(table, column));
      }
    }
  }
}
