package dev.gannet.coordinator.ddl;

import dev.gannet.coordinator.binder.Namespace;
import dev.gannet.coordinator.syntax.ObjectName;
import dev.gannet.coordinator.syntax.QualifiedName;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.metadata.CatalogObject;
import dev.gannet.metadata.DefinedType;
import dev.gannet.metadata.NameSpace;
import dev.gannet.metadata.ObjectKind;
import dev.gannet.metadata.Schema;
import dev.gannet.metadata.Table;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Finds the objects that statements name, and the schemas in which they create others. */
record Lookup(Editing editing) {
  /** An object of exactly the kind named, or with {@code ifExists} perhaps a notice instead. */
  Optional<CatalogObject> exactly(ObjectName name, boolean ifExists) {
    Optional<CatalogObject> found = find(name, ifExists, name.kind().toString());
    found.ifPresent(object -> requireKind(object, name.kind()));
    return found;
  }

  /** Like {@link #exactly}, with a hint at the statement that would drop another kind. */
  Optional<CatalogObject> toDrop(ObjectName name, boolean ifExists) {
    Optional<CatalogObject> found = find(name, ifExists, name.kind().toString());
    if (found.isPresent() && !isOfKind(found.get(), name.kind())) {
      ObjectKind actual = found.get().kind();
      throw wrongKind(found.get(), name.kind())
          .hint("Use DROP %s to remove %s.", actual.keyword(), withArticle(actual));
    }
    return found;
  }

  /** A relation of any kind. */
  Optional<CatalogObject> relation(QualifiedName name, boolean ifExists) {
    return find(new ObjectName(ObjectKind.TABLE, name), ifExists, "relation");
  }

  CatalogObject relation(QualifiedName name) {
    return relation(name, false).orElseThrow();
  }

  Table table(QualifiedName name) {
    return (Table) requireKind(relation(name), ObjectKind.TABLE);
  }

  static CatalogObject requireKind(CatalogObject object, ObjectKind kind) {
    if (!isOfKind(object, kind)) {
      throw wrongKind(object, kind);
    }
    return object;
  }

  /** A domain is a type too. */
  private static boolean isOfKind(CatalogObject object, ObjectKind kind) {
    return object.kind() == kind || (kind == ObjectKind.TYPE && object instanceof DefinedType);
  }

  private static SqlError wrongKind(CatalogObject object, ObjectKind wanted) {
    return SqlError.of(
        SqlState.WRONG_OBJECT_TYPE, "\"%s\" is not %s", object.name(), withArticle(wanted));
  }

  private static String withArticle(ObjectKind kind) {
    return (kind == ObjectKind.INDEX ? "an " : "a ") + kind;
  }

  private Optional<CatalogObject> find(ObjectName object, boolean ifExists, String word) {
    Namespace namespace = editing.namespace();
    QualifiedName name = object.name();
    NameSpace space = object.kind().nameSpace();
    Optional<CatalogObject> found =
        switch (space) {
          case DATABASE -> namespace.catalog().database(name.name()).map(Function.identity());
          case SCHEMA -> namespace.schema(name.name()).map(Function.identity());
          case FUNCTION -> new UserFunctions(editing).find(object);
          default -> namespace.object(space, name);
        };
    if (found.isPresent() && found.get().oid() < CatalogObject.FIRST_OID) {
      throw SqlError.of(
          SqlState.INSUFFICIENT_PRIVILEGE,
          "permission denied: \"%s\" is a system catalog",
          name.name());
    } else if (found.isEmpty()) {
      boolean noSchema = !name.qualifiers().isEmpty() && namespace.searched(name).isEmpty();
      editing.skipOrFail(
          ifExists,
          noSchema
              ? Namespace.missingSchema(name)
              : SqlError.of(
                  object.kind() == ObjectKind.INDEX
                      ? SqlState.UNDEFINED_OBJECT
                      : space.undefinedState(),
                  "%s \"%s\" does not exist",
                  word,
                  word.equals("relation") ? name : name.name()));
    }
    return found;
  }

  /** The schema for a new relation, which is made first if it is the session's temporary one. */
  Schema schemaFor(QualifiedName name, Table.Persistence persistence) {
    List<String> path =
        name.qualifiers().isEmpty()
            ? editing.namespace().searchPath()
            : List.of(name.qualifiers().getLast());
    boolean named = !path.isEmpty() && path.getFirst().equals(Namespace.PG_TEMP);
    if (named || (persistence.isTemporary() && name.qualifiers().isEmpty())) {
      return temporarySchema();
    }
    Schema schema = editing.namespace().schemaFor(name);
    if (schema.isTemporary()
        ? !schema.name().equals(editing.namespace().temporary())
        : persistence.isTemporary()) {
      throw SqlError.of(
              SqlState.INVALID_TABLE_DEFINITION,
              "cannot create %s",
              schema.isTemporary()
                  ? "relations in temporary schemas of other sessions"
                  : "temporary relation in non-temporary schema")
          .at(name.position());
    }
    return schema;
  }

  private Schema temporarySchema() {
    return editing
        .session()
        .transaction()
        .temporary()
        .schema(editing.transaction(), editing.session().database(), editing.user());
  }

  /**
   * Whether a relation's name is free. If it is not, that is an error, or with {@code ifNotExists}
   * a notice.
   */
  boolean isFree(int schema, String name, boolean ifNotExists) {
    if (ifNotExists && editing.transaction().child(schema, NameSpace.RELATION, name).isEmpty()) {
      editing.session().locks().forName(schema, name);
    }
    boolean free = editing.transaction().child(schema, NameSpace.RELATION, name).isEmpty();
    if (!free) {
      editing.skipOrFail(ifNotExists, NameSpace.RELATION.duplicate(name));
    }
    return free;
  }
}
