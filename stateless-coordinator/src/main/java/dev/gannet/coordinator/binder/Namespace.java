package dev.gannet.coordinator.binder;

import dev.gannet.coordinator.syntax.QualifiedName;
import dev.gannet.coordinator.system.SystemSchema;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.metadata.Catalog;
import dev.gannet.metadata.Database;
import dev.gannet.metadata.Schema;
import dev.gannet.metadata.SchemaObject;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Finds tables and views by name, as one session sees them.
 *
 * @param searchPath names of schemas, which need not exist
 */
public record Namespace(Catalog catalog, Database database, List<String> searchPath) {
  private static final Set<String> SYSTEM_SCHEMAS = Set.of("pg_catalog", "information_schema");

  /** A relation that must exist, and that the statement only reads. */
  public SchemaObject readable(QualifiedName name) {
    return lookUp(name).orElseThrow(() -> missing(name));
  }

  /** A relation that must exist, and that users may change. */
  public SchemaObject relation(QualifiedName name) {
    return find(name).orElseThrow(() -> missing(name));
  }

  /** A relation that users may change, or nothing if it or its schema does not exist. */
  public Optional<SchemaObject> find(QualifiedName name) {
    Optional<SchemaObject> found = lookUp(name);
    if (found.isPresent() && SystemSchema.has(found.get().parent())) {
      throw SqlError.of(
          SqlState.INSUFFICIENT_PRIVILEGE,
          "permission denied: \"%s\" is a system catalog",
          name.name());
    }
    return found;
  }

  private Optional<SchemaObject> lookUp(QualifiedName name) {
    String catalogs = SystemSchema.PG_CATALOG.sqlName();
    Stream<Schema> implicit =
        name.qualifiers().isEmpty() && !searchPath.contains(catalogs)
            ? catalog.schema(database.oid(), catalogs).stream()
            : Stream.empty();
    return Stream.concat(implicit, schemas(name).stream())
        .flatMap(schema -> catalog.relation(schema.oid(), name.name()).stream())
        .findFirst();
  }

  /** The schema in which a relation of this name would be created. */
  public Schema schemaFor(QualifiedName name) {
    List<Schema> schemas = schemas(name);
    if (!schemas.isEmpty() && SystemSchema.has(schemas.getFirst().oid())) {
      throw SqlError.of(
              SqlState.INSUFFICIENT_PRIVILEGE,
              "permission denied to create \"%s.%s\"",
              schemas.getFirst().name(),
              name.name())
          .detail("System catalog modifications are currently disallowed.");
    } else if (!schemas.isEmpty()) {
      return schemas.getFirst();
    } else if (name.qualifiers().isEmpty()) {
      throw SqlError.of(SqlState.INVALID_SCHEMA_NAME, "no schema has been selected to create in")
          .at(name.position());
    } else if (name.qualifiers().getLast().equals("pg_temp")) {
      throw SqlError.unsupported("a temporary table").at(name.position());
    }
    throw missingSchema(name);
  }

  /** Whether a function's name can denote a built-in one. Its schema, if it has one, must exist. */
  boolean reachesBuiltIns(QualifiedName name) {
    List<Schema> schemas = schemas(name);
    if (name.qualifiers().isEmpty() || name.qualifiers().getLast().equals("pg_catalog")) {
      return true;
    } else if (name.qualifiers().getLast().equals("information_schema")) {
      throw SqlError.unsupported("information_schema").at(name.position());
    } else if (schemas.isEmpty()) {
      throw missingSchema(name);
    }
    return false;
  }

  /** Whether the qualifiers of a column's name, without the column, denote this relation. */
  boolean denotes(QualifiedName name, SchemaObject relation) {
    return lookUp(name).filter(found -> found.oid() == relation.oid()).isPresent();
  }

  Namespace withSearchPath(List<String> path) {
    return new Namespace(catalog, database, path);
  }

  private List<Schema> schemas(QualifiedName name) {
    List<String> qualifiers = name.qualifiers();
    if (qualifiers.size() > 2) {
      throw SqlError.of(
              SqlState.SYNTAX_ERROR, "improper qualified name (too many dotted names): %s", name)
          .at(name.position());
    } else if (qualifiers.size() == 2 && !qualifiers.getFirst().equals(database.name())) {
      throw SqlError.of(
              SqlState.FEATURE_NOT_SUPPORTED,
              "cross-database references are not implemented: \"%s\"",
              name)
          .at(name.position());
    }
    return (qualifiers.isEmpty() ? searchPath : List.of(qualifiers.getLast()))
        .stream().flatMap(schema -> catalog.schema(database.oid(), schema).stream()).toList();
  }

  private static SqlError missing(QualifiedName name) {
    boolean system =
        name.qualifiers().isEmpty()
            ? name.name().startsWith("pg_")
            : SYSTEM_SCHEMAS.contains(name.qualifiers().getLast());
    SqlError error =
        system
            ? SqlError.unsupported("system catalog \"" + name + "\"")
            : SqlError.of(SqlState.UNDEFINED_TABLE, "relation \"%s\" does not exist", name);
    return error.at(name.position());
  }

  private static SqlError missingSchema(QualifiedName name) {
    return SqlError.of(
            SqlState.INVALID_SCHEMA_NAME,
            "schema \"%s\" does not exist",
            name.qualifiers().getLast())
        .at(name.position());
  }
}
