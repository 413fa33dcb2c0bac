package dev.gannet.coordinator.pgcatalog;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import dev.gannet.coordinator.binder.Namespace;
import dev.gannet.coordinator.system.SystemSchema;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.type.TypeKind;
import dev.gannet.core.type.TypeParts;
import dev.gannet.core.type.UserType;
import dev.gannet.functions.datetime.DateUnit;
import dev.gannet.functions.datetime.IntervalQualifier;
import dev.gannet.metadata.CatalogObject;
import dev.gannet.metadata.DefinedType;
import dev.gannet.metadata.SchemaObject;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A row of {@code pg_type}. A relation's row type has the relation's OID.
 *
 * @param type for a pseudo-type, just its kind
 * @param relation the OID of the relation whose rows it describes, or 0
 */
record PgType(
    int oid,
    String name,
    int schema,
    int owner,
    SqlType type,
    int arrayOid,
    int relation,
    @Nullable DefinedType definition) {
  PgType(int oid, String name, int schema, int owner, SqlType type, int arrayOid, int relation) {
    this(oid, name, schema, owner, type, arrayOid, relation, null);
  }

  /**
   * Stands for a NULL modifier, which unlike -1 lets {@code bpchar} be spelled {@code character}.
   */
  static final int UNSPECIFIED = Integer.MIN_VALUE;

  static final int DEFAULT_COLLATION = 100;
  static final int C_COLLATION = 950;

  private static final int PG_CATALOG = SystemSchema.PG_CATALOG.oid();
  private static final ImmutableMap<Integer, PgType> BUILT_IN =
      Maps.uniqueIndex(listBuiltIn(), PgType::oid);

  static Collection<PgType> builtIn() {
    return BUILT_IN.values();
  }

  private static List<PgType> listBuiltIn() {
    Stream<PgType> kinds =
        Arrays.stream(TypeKind.values())
            .filter(kind -> !kind.catalogName().startsWith("_"))
            .map(
                kind ->
                    new PgType(
                        kind.oid(),
                        kind.catalogName(),
                        PG_CATALOG,
                        CatalogObject.SUPERUSER,
                        SqlType.of(kind),
                        kind == TypeKind.ROW ? 0 : kind.arrayOid(),
                        0));
    Stream<PgType> domains =
        CatalogTypes.DOMAINS.stream().map(type -> named(type, PG_CATALOG, CatalogObject.SUPERUSER));
    return Stream.concat(kinds, domains).flatMap(PgType::withArray).toList();
  }

  private static PgType named(SqlType type, int schema, int owner) {
    UserType identity = requireNonNull(type.identity());
    return new PgType(identity.oid(), identity.name(), schema, owner, type, identity.arrayOid(), 0);
  }

  private Stream<PgType> withArray() {
    return arrayOid == 0
        ? Stream.of(this)
        : Stream.of(this, new PgType(arrayOid, "_" + name, schema, owner, type.array(), 0, 0));
  }

  static List<PgType> all(Namespace namespace) {
    return Stream.concat(
            BUILT_IN.values().stream(),
            Placed.all(namespace, CatalogObject.class).stream()
                .flatMap(placed -> of(placed.object())))
        .toList();
  }

  /** The types that an object defines. */
  private static Stream<PgType> of(CatalogObject object) {
    if (object instanceof SchemaObject rows) {
      return Stream.of(
          new PgType(
              rows.oid(),
              rows.name(),
              rows.schema(),
              rows.owner(),
              SqlType.row(List.of(), List.of()),
              0,
              rows.oid()));
    }
    return object instanceof DefinedType defined
        ? new PgType(
                defined.oid(),
                defined.name(),
                defined.schema(),
                defined.owner(),
                defined.type(),
                requireNonNull(defined.type().identity()).arrayOid(),
                isComposite(defined) ? defined.oid() : 0,
                defined)
            .withArray()
        : Stream.empty();
  }

  static Optional<PgType> find(Namespace namespace, long oid) {
    Predicate<PgType> wanted = type -> type.oid == oid;
    return Optional.ofNullable(BUILT_IN.get((int) oid))
        .or(
            () ->
                namespace.inDatabase(oid).flatMap(object -> of(object).filter(wanted).findFirst()))
        .or(
            () ->
                oid < CatalogObject.FIRST_OID
                    ? Optional.empty()
                    : all(namespace).stream().filter(wanted).findFirst());
  }

  /** The SQL for a type, as {@code format_type} gives it. */
  static String spelling(Namespace namespace, SqlType type, int modifier) {
    return find(namespace, type.oid())
        .map(found -> found.format(namespace, modifier))
        .orElseGet(type::toString);
  }

  boolean isBuiltIn() {
    return BUILT_IN.containsKey(oid);
  }

  boolean isDomain() {
    return type.domain() != null && !isBuiltIn();
  }

  boolean isPseudo() {
    return (type.parts() == null && type.kind().arrayOid() == 0) || oid == TypeKind.ROW.oid();
  }

  /** Whether it is the array type of another. */
  boolean isArray() {
    return type.parts() instanceof TypeParts.Element && type.domain() == null;
  }

  boolean isVisible(Namespace namespace) {
    return isBuiltIn()
        || namespace
            .catalog()
            .object(isArray() ? type.element().oid() : oid)
            .filter(namespace::isVisible)
            .isPresent();
  }

  String format(Namespace namespace, int modifier) {
    if (isArray()) {
      return spelling(namespace, type.element(), modifier) + "[]";
    } else if (!isBuiltIn()) {
      return namespace.shortest(namespace.catalog().object(oid).orElseThrow());
    } else if (modifier < 0 || type.domain() != null) {
      return type.kind() == TypeKind.BPCHAR && modifier != UNSPECIFIED ? name : type.displayName();
    }
    SqlType modified = new SqlType(type.kind(), modifier);
    return type.kind() == TypeKind.INTERVAL
        ? interval(IntervalQualifier.of(modified))
        : modified.toString();
  }

  private static String interval(IntervalQualifier qualifier) {
    String fields =
        qualifier.first() == DateUnit.YEAR && qualifier.last() == DateUnit.SECOND
            ? ""
            : Stream.of(qualifier.first(), qualifier.last())
                .distinct()
                .map(unit -> unit.name().toLowerCase(Locale.ROOT))
                .collect(Collectors.joining(" to ", " ", ""));
    return "interval"
        + fields
        + (qualifier.precision() == IntervalQualifier.NO_PRECISION
            ? ""
            : "(" + qualifier.precision() + ")");
  }

  /**
   * The name of a function of the type, such as "in" or "recv". Drivers recognize arrays by these.
   */
  String function(String suffix) {
    String stem =
        isArray()
            ? "array_"
            : isDomain()
                ? "domain_"
                : type.kind() == TypeKind.ROW
                    ? "record_"
                    : !isBuiltIn()
                        ? "enum_"
                        : name.matches(
                                    "bool|int.*|float.|.*char|text|name|bytea|[ox]id.*|reg.*|aclitem|unknown")
                                && !name.equals("interval")
                            ? name
                            : name + "_";
    return stem + suffix;
  }

  static int collation(SqlType type) {
    SqlType scalar = type.parts() instanceof TypeParts.Element(SqlType element) ? element : type;
    return scalar.kind() == TypeKind.NAME
        ? C_COLLATION
        : scalar.kind().isText() ? DEFAULT_COLLATION : 0;
  }

  static boolean isByValue(SqlType type) {
    return type.kind().wireLength() > 0 && type.kind().wireLength() <= Long.BYTES;
  }

  static String alignment(SqlType type) {
    return switch (type.kind().wireLength()) {
      case 1, 64 -> "c";
      case 2 -> "s";
      case 8, 12, 16 -> type.kind() == TypeKind.UUID ? "c" : "d";
      default -> "i";
    };
  }

  static String storage(SqlType type) {
    return type.kind() == TypeKind.NUMERIC ? "m" : type.kind().wireLength() == -1 ? "x" : "p";
  }

  /**
   * Whether an object is a composite type, which has a row in {@code pg_class} under its own OID.
   */
  static boolean isComposite(CatalogObject object) {
    return object instanceof DefinedType defined
        && defined.base() == null
        && defined.type().kind() == TypeKind.ROW;
  }
}
