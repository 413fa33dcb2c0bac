package dev.gannet.coordinator.pgcatalog;

import static dev.gannet.coordinator.pgcatalog.CatalogTypes.*;
import static dev.gannet.core.type.SqlType.*;

import dev.gannet.coordinator.system.SystemSchema;
import dev.gannet.coordinator.system.SystemTable;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.type.TypeKind;
import dev.gannet.functions.cast.CastContext;
import dev.gannet.functions.cast.Casts;
import dev.gannet.functions.cast.TypeCategory;
import dev.gannet.metadata.CatalogObject;
import dev.gannet.metadata.DefinedType;
import dev.gannet.metadata.StoredSql;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The catalogs of types, their labels, casts and collations. */
final class TypeTables {
  private static final int FIRST_CAST_OID = 10_000;

  private static final Map<String, Integer> COLLATIONS =
      Map.of(
          "default",
          PgType.DEFAULT_COLLATION,
          "C",
          PgType.C_COLLATION,
          "POSIX",
          951,
          "pg_c_utf8",
          811,
          "ucs_basic",
          962);

  private record Label(int type, int order, String text) {}

  private record Cast(int oid, TypeKind from, TypeKind to, CastContext context) {}

  private TypeTables() {}

  static List<SystemTable<?>> all() {
    return List.of(types(), labels(), casts(), collations());
  }

  private static SystemTable<?> types() {
    return Catalogs.table(Catalogs.PG_TYPE, "pg_type", PgType::all)
        .column("oid", OID, PgType::oid)
        .column("typname", NAME, PgType::name)
        .column("typnamespace", OID, PgType::schema)
        .column("typowner", OID, PgType::owner)
        .column("typlen", INT2, row -> row.type().kind().wireLength())
        .column("typbyval", BOOL, row -> PgType.isByValue(row.type()))
        .column("typtype", CHAR, TypeTables::sort)
        .column("typcategory", CHAR, TypeTables::category)
        .column(
            "typispreferred",
            BOOL,
            row -> row.type().domain() == null && TypeCategory.isPreferred(row.type().kind()))
        .constant(BOOL, true, "typisdefined")
        .constant(CHAR, ",", "typdelim")
        .column("typrelid", OID, PgType::relation)
        .column(
            "typsubscript",
            REGPROC,
            row -> row.isArray() ? Routine.reference(Routine.ARRAY_SUBSCRIPTS) : 0)
        .column(
            "typelem",
            OID,
            row ->
                row.type().isArray() && !row.isPseudo() && !row.isDomain()
                    ? row.type().element().oid()
                    : 0)
        .column("typarray", OID, PgType::arrayOid)
        .column("typinput", REGPROC, row -> Routine.reference(row.function("in")))
        .column("typoutput", REGPROC, row -> Routine.reference(row.function("out")))
        .column("typreceive", REGPROC, row -> Routine.reference(row.function("recv")))
        .column("typsend", REGPROC, row -> Routine.reference(row.function("send")))
        .constant(REGPROC, 0, "typmodin", "typmodout", "typanalyze")
        .column("typalign", CHAR, row -> PgType.alignment(row.type()))
        .column("typstorage", CHAR, row -> PgType.storage(row.type()))
        .column(
            "typnotnull", BOOL, row -> definition(row).filter(DefinedType::isNotNull).isPresent())
        .column(
            "typbasetype",
            OID,
            row -> definition(row).map(DefinedType::base).map(SqlType::oid).orElse(0))
        .column("typtypmod", INT4, row -> row.isDomain() ? row.type().modifier() : NO_MODIFIER)
        .constant(INT4, 0, "typndims")
        .column("typcollation", OID, row -> PgType.collation(row.type()))
        .column(
            "typdefaultbin",
            NODE_TREE,
            row -> definition(row).map(DefinedType::defaultValue).map(_ -> "default " + row.oid()))
        .column(
            "typdefault",
            TEXT,
            row -> definition(row).map(DefinedType::defaultValue).map(StoredSql::text))
        .constant(ACL, null, "typacl");
  }

  private static Optional<DefinedType> definition(PgType row) {
    return Optional.ofNullable(row.definition());
  }

  private static String sort(PgType row) {
    if (row.isPseudo()) {
      return "p";
    } else if (row.isDomain()) {
      return "d";
    }
    return row.type().kind() == TypeKind.ENUM ? "e" : row.type().kind() == TypeKind.ROW ? "c" : "b";
  }

  private static String category(PgType row) {
    if (row.isPseudo() && row.type().kind() != TypeKind.UNKNOWN) {
      return "P";
    }
    return switch (TypeCategory.of(row.type().kind())) {
      case BOOLEAN -> "B";
      case NUMERIC -> "N";
      case STRING -> "S";
      case DATETIME -> "D";
      case TIMESPAN -> "T";
      case ARRAY -> "A";
      case COMPOSITE -> "C";
      case ENUM -> "E";
      case USER -> "U";
      case INTERNAL -> "Z";
      case PSEUDO -> "P";
      case UNKNOWN -> "X";
    };
  }

  private static SystemTable<?> labels() {
    return Catalogs.table(
            3501,
            "pg_enum",
            names ->
                PgType.all(names).stream()
                    .filter(row -> sort(row).equals("e"))
                    .flatMap(TypeTables::labels)
                    .toList())
        .column("oid", OID, label -> Catalogs.defaultOid(label.type(), label.order()))
        .column("enumtypid", OID, Label::type)
        .column("enumsortorder", FLOAT4, Label::order)
        .column("enumlabel", NAME, Label::text);
  }

  private static Stream<Label> labels(PgType row) {
    List<String> labels = row.type().labels();
    return IntStream.range(0, labels.size())
        .mapToObj(i -> new Label(row.oid(), i + 1, labels.get(i)));
  }

  private static SystemTable<?> casts() {
    return Catalogs.table(2605, "pg_cast", _ -> listedCasts())
        .column("oid", OID, Cast::oid)
        .column("castsource", OID, cast -> cast.from().oid())
        .column("casttarget", OID, cast -> cast.to().oid())
        .constant(OID, 0, "castfunc")
        .column(
            "castcontext",
            CHAR,
            cast -> cast.context().name().substring(0, 1).toLowerCase(Locale.ROOT))
        .constant(CHAR, "b", "castmethod");
  }

  /** Every type casts to and from text, which is listed only where it is implicit. */
  private static List<Cast> listedCasts() {
    List<Cast> casts = new ArrayList<>();
    for (TypeKind from : TypeKind.plain()) {
      for (TypeKind to : TypeKind.plain()) {
        Casts.context(SqlType.of(from), SqlType.of(to))
            .filter(
                context ->
                    from != to
                        && (context == CastContext.IMPLICIT || !(from.isText() || to.isText())))
            .ifPresent(
                context -> casts.add(new Cast(FIRST_CAST_OID + casts.size(), from, to, context)));
      }
    }
    return casts;
  }

  private static SystemTable<?> collations() {
    return Catalogs.table(
            3456, "pg_collation", _ -> List.copyOf(new TreeMap<>(COLLATIONS).keySet()))
        .column("oid", OID, COLLATIONS::get)
        .column("collname", NAME, name -> name)
        .constant(OID, SystemSchema.PG_CATALOG.oid(), "collnamespace")
        .constant(OID, CatalogObject.SUPERUSER, "collowner")
        .column("collprovider", CHAR, name -> name.equals("default") ? "d" : "b")
        .constant(BOOL, true, "collisdeterministic")
        .constant(INT4, -1, "collencoding")
        .constant(
            TEXT, null, "collcollate", "collctype", "colllocale", "collicurules", "collversion");
  }
}
