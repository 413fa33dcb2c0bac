package dev.gannet.coordinator.binder;

import dev.gannet.coordinator.calls.SequenceFunctions;
import dev.gannet.coordinator.parser.Identifiers;
import dev.gannet.coordinator.syntax.QualifiedName;
import dev.gannet.coordinator.system.SystemSchema;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.functions.datetime.Zone;
import dev.gannet.functions.set.CatalogSets;
import dev.gannet.metadata.Catalog;
import dev.gannet.metadata.CatalogObject;
import dev.gannet.metadata.Database;
import dev.gannet.metadata.Index;
import dev.gannet.metadata.NameSpace;
import dev.gannet.metadata.Schema;
import dev.gannet.metadata.SchemaObject;
import dev.gannet.metadata.Sequence;
import dev.gannet.metadata.UserFunction;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Finds objects by name, as one session sees them.
 *
 * @param searchPath names of schemas, which need not exist
 * @param temporary the name of the session's temporary schema, or empty while it has none
 * @param zone the session's, in which literals are read and times are converted
 * @param pins those of the stored text that is being bound
 */
public record Namespace(
    Catalog catalog,
    Database database,
    List<String> searchPath,
    String temporary,
    Zone zone,
    Pins pins) {
  /** What a session calls its own temporary schema. */
  public static final String PG_TEMP = "pg_temp";

  private static final Set<String> SYSTEM_SCHEMAS = Set.of("pg_catalog", "information_schema");

  public Namespace(
      Catalog catalog, Database database, List<String> searchPath, String temporary, Zone zone) {
    this(catalog, database, searchPath, temporary, zone, Pins.NONE);
  }

  public Namespace(Catalog catalog, Database database, List<String> searchPath) {
    this(catalog, database, searchPath, "", Zone.UTC);
  }

  /** The object of a name, or nothing if it or its schema does not exist. A stored text pins it. */
  public Optional<CatalogObject> object(NameSpace space, QualifiedName name) {
    Optional<CatalogObject> found =
        pinned(name)
            .filter(object -> object.kind().nameSpace() == space)
            .or(() -> search(space, name));
    found.ifPresent(object -> pin(name, object));
    return found;
  }

  /** The relation of any kind whose name, or else OID, is within a string at a position. */
  public CatalogObject relationIn(String text, int position) {
    if (text.matches("[0-9]{1,10}")) {
      return inDatabase(Long.parseLong(text))
          .orElseThrow(
              () ->
                  SqlError.of(
                      SqlState.UNDEFINED_TABLE, "could not open relation with OID %s", text));
    }
    QualifiedName name = Identifiers.parse(text, position);
    return object(NameSpace.RELATION, name).orElseThrow(() -> missing(name));
  }

  /** The object with an OID that a user gave, unless it is in another database. */
  public Optional<CatalogObject> inDatabase(long oid) {
    return catalog
        .object((int) oid)
        .filter(
            object -> object.parent() == database.oid() || inDatabase(object.parent()).isPresent());
  }

  /** The SQL for an object of a schema, with that schema. */
  public String qualified(CatalogObject object) {
    String schema = catalog.object(object.parent()).orElseThrow().name();
    return Identifiers.quote(schema.equals(temporary) ? PG_TEMP : schema)
        + "."
        + Identifiers.quote(object.name());
  }

  /** The SQL for an object of a schema, with that schema only if it needs it. */
  public String shortest(CatalogObject object) {
    return isVisible(object) ? Identifiers.quote(object.name()) : qualified(object);
  }

  /** The same, with a schema at the front of the search path. */
  public Namespace startingWith(String schema) {
    return new Namespace(
        catalog,
        database,
        Stream.concat(Stream.of(schema), searchPath.stream()).toList(),
        temporary,
        zone,
        pins);
  }

  public Zone literalZone() {
    return pins.literalZone(zone);
  }

  /** What a name of a stored text denoted when the text was written. */
  public Optional<CatalogObject> pinned(QualifiedName name) {
    return pins.at(name.position()).flatMap(pin -> catalog.object(pin.oid()));
  }

  /** Makes the text, if it is being stored, depend on an object and follow it through renames. */
  public void pin(QualifiedName name, CatalogObject object) {
    pins.note(name.position(), object);
  }

  /**
   * The functions of users that a name can denote. One hides those like it further along the path.
   */
  public List<UserFunction> functions(QualifiedName name) {
    if (pinned(name).orElse(null) instanceof UserFunction function) {
      return List.of(function);
    }
    Map<String, UserFunction> byKey = new LinkedHashMap<>();
    searched(name).stream()
        .filter(
            schema ->
                !SystemSchema.has(schema.oid())
                    && !(schema.isTemporary() && name.qualifiers().isEmpty()))
        .flatMap(schema -> catalog.children(schema.oid(), UserFunction.class).stream())
        .filter(function -> function.name().equals(name.name()))
        .forEach(function -> byKey.putIfAbsent(function.key(), function));
    return List.copyOf(byKey.values());
  }

  /** The schemas in which a name is looked up, in order. */
  public List<Schema> searched(QualifiedName name) {
    Stream<String> implicit =
        name.qualifiers().isEmpty()
            ? Stream.of(PG_TEMP, SystemSchema.PG_CATALOG.sqlName())
                .filter(schema -> !searchPath.contains(schema))
            : Stream.empty();
    return Stream.concat(
            implicit.flatMap(schema -> schema(schema).stream()), schemas(name).stream())
        .toList();
  }

  public Optional<Schema> schema(String name) {
    String stored = name.equals(PG_TEMP) ? temporary : name;
    return stored.isEmpty() ? Optional.empty() : catalog.schema(database.oid(), stored);
  }

  /** Whether an object of a schema is what its bare name denotes. */
  public boolean isVisible(CatalogObject object) {
    QualifiedName key = new QualifiedName(List.of(object.key()), SqlError.NO_POSITION);
    return search(object.kind().nameSpace(), key)
        .filter(found -> found.oid() == object.oid())
        .isPresent();
  }

  /** A relation that must exist, and that the statement only reads. */
  public SchemaObject readable(QualifiedName name) {
    CatalogObject object = object(NameSpace.RELATION, name).orElseThrow(() -> missing(name));
    return object instanceof Sequence sequence
        ? SequenceFunctions.asView(sequence)
        : withRows(object, name);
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
    return object(NameSpace.RELATION, name).map(object -> withRows(object, name));
  }

  private static SchemaObject withRows(CatalogObject object, QualifiedName name) {
    if (object instanceof SchemaObject relation) {
      return relation;
    }
    throw SqlError.of(SqlState.WRONG_OBJECT_TYPE, "cannot open relation \"%s\"", object.name())
        .detail(
            "This operation is not supported for %s.",
            object instanceof Index ? "indexes" : "sequences")
        .at(name.position());
  }

  private Optional<CatalogObject> search(NameSpace space, QualifiedName name) {
    for (Schema schema : searched(name)) {
      Optional<CatalogObject> found = catalog.child(schema.oid(), space, name.name());
      if (found.isPresent() && schema.isTemporary() && !schema.name().equals(temporary)) {
        throw SqlError.of(
            SqlState.FEATURE_NOT_SUPPORTED, "cannot access temporary tables of other sessions");
      } else if (found.isPresent()) {
        return found;
      }
    }
    return Optional.empty();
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
    }
    throw missingSchema(name);
  }

  /** Whether a function's name can denote a built-in one. Its schema, if it has one, must exist. */
  boolean reachesBuiltIns(QualifiedName name) {
    List<Schema> schemas = schemas(name);
    if (name.qualifiers().isEmpty() || name.qualifiers().getLast().equals("pg_catalog")) {
      return true;
    } else if (name.qualifiers().getLast().equals("information_schema")) {
      return name.name().equals(CatalogSets.EXPAND_ARRAY);
    } else if (schemas.isEmpty()) {
      throw missingSchema(name);
    }
    return false;
  }

  /** Whether the qualifiers of a column's name, without the column, denote this relation. */
  boolean denotes(QualifiedName name, SchemaObject relation) {
    return object(NameSpace.RELATION, name)
        .filter(found -> found.oid() == relation.oid())
        .isPresent();
  }

  Namespace with(Pins other) {
    return new Namespace(catalog, database, searchPath, temporary, zone, other);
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
        .stream().flatMap(schema -> schema(schema).stream()).toList();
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

  public static SqlError missingSchema(QualifiedName name) {
    return SqlError.of(
            SqlState.INVALID_SCHEMA_NAME,
            "schema \"%s\" does not exist",
            name.qualifiers().getLast())
        .at(name.position());
  }
}
