package dev.gannet.coordinator.binder;

import dev.gannet.coordinator.syntax.QualifiedName;
import dev.gannet.coordinator.syntax.TypeName;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.storage.StoredColumn;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.type.TypeKind;
import dev.gannet.functions.datetime.DateUnit;
import dev.gannet.functions.datetime.IntervalQualifier;
import dev.gannet.metadata.DefinedType;
import dev.gannet.metadata.NameSpace;
import dev.gannet.metadata.SchemaObject;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Resolves the names of types, and checks their modifiers. */
final class TypeNames {
  private static final int MAX_LENGTH = 10 * 1024 * 1024;
  private static final int MAX_NUMERIC_DIGITS = 1000;
  private static final int MAX_SECOND_DIGITS = 6;

  private static final Set<String> UNBUILT =
      Set.of(
          """
          aclitem bigserial bit box cid cidr circle cstring datemultirange daterange inet
          int4multirange int4range int8multirange int8range line lseg
          macaddr macaddr8 money nummultirange numrange path pg_lsn pg_snapshot
          point polygon record refcursor regcollation regconfig regdictionary
          regoper regoperator serial serial2 serial4 serial8
          smallserial tid tsmultirange tsquery tsrange tstzmultirange
          tstzrange tsvector txid_snapshot unknown varbit void xid xid8 xml
          """
              .strip()
              .split("\\s+"));

  private TypeNames() {}

  /** The type that has this name in {@code pg_type}. */
  static Optional<TypeKind> kind(String name) {
    return TypeKind.plain().stream().filter(kind -> kind.catalogName().equals(name)).findFirst();
  }

  static boolean isUnbuilt(String name) {
    return UNBUILT.contains(name);
  }

  static SqlType resolve(TypeName type, Namespace namespace) {
    try {
      SqlType named = named(type.name(), namespace);
      SqlType element =
          type.modifiers().isEmpty() && type.intervalFields().isEmpty()
              ? named
              : modified(named, type);
      return type.array() ? element.array() : element;
    } catch (SqlError e) {
      throw e.at(type.name().position());
    }
  }

  private static SqlType named(QualifiedName name, Namespace namespace) {
    if (namespace.reachesBuiltIns(name)) {
      Optional<SqlType> builtIn =
          kind(name.name())
              .map(SqlType::of)
              .or(
                  () ->
                      name.name().startsWith("_")
                          ? kind(name.name().substring(1)).map(kind -> SqlType.of(kind).array())
                          : Optional.empty());
      if (builtIn.isPresent()) {
        return builtIn.get();
      } else if (isUnbuilt(name.name())) {
        throw SqlError.unsupported("type " + name.name());
      }
    }
    return namespace
        .object(NameSpace.TYPE, name)
        .map(found -> ((DefinedType) found).type())
        .or(
            () ->
                namespace
                    .object(NameSpace.RELATION, name)
                    .filter(SchemaObject.class::isInstance)
                    .map(found -> rowOf((SchemaObject) found)))
        .orElseThrow(
            () -> SqlError.of(SqlState.UNDEFINED_OBJECT, "type \"%s\" does not exist", name));
  }

  private static SqlType rowOf(SchemaObject relation) {
    return SqlType.row(
        relation.columns().stream().map(StoredColumn::name).toList(),
        relation.columns().stream().map(StoredColumn::type).toList());
  }

  private static SqlType modified(SqlType named, TypeName type) {
    List<Integer> modifiers = type.modifiers();
    TypeKind kind = named.domain() == null ? named.kind() : TypeKind.UNKNOWN;
    return switch (kind) {
      case BPCHAR -> SqlType.character(length("char", only(modifiers)));
      case VARCHAR -> SqlType.varchar(length("varchar", only(modifiers)));
      case NUMERIC -> numeric(modifiers);
      case TIME, TIMETZ, TIMESTAMP, TIMESTAMPTZ -> withPrecision(kind, only(modifiers));
      case INTERVAL -> interval(type.intervalFields(), modifiers);
      default ->
          throw SqlError.of(
              SqlState.SYNTAX_ERROR, "type modifier is not allowed for type \"%s\"", type.name());
    };
  }

  static SqlType withPrecision(TypeKind kind, int precision) {
    return new SqlType(kind, secondDigits(kind.name(), precision));
  }

  private static SqlType interval(List<String> fields, List<Integer> modifiers) {
    return new IntervalQualifier(
            fields.isEmpty() ? DateUnit.YEAR : DateUnit.valueOf(fields.getFirst()),
            fields.isEmpty() ? DateUnit.SECOND : DateUnit.valueOf(fields.getLast()),
            modifiers.isEmpty()
                ? IntervalQualifier.NO_PRECISION
                : secondDigits("INTERVAL", only(modifiers)))
        .type();
  }

  private static int secondDigits(String type, int precision) {
    if (precision < 0) {
      throw invalid("%s(%d) precision must not be negative", type, precision);
    }
    return Math.min(precision, MAX_SECOND_DIGITS);
  }

  private static SqlType numeric(List<Integer> modifiers) {
    int precision = modifiers.getFirst();
    int scale = modifiers.size() > 1 ? modifiers.get(1) : 0;
    if (modifiers.size() > 2) {
      throw invalid("invalid NUMERIC type modifier");
    } else if (precision < 1 || precision > MAX_NUMERIC_DIGITS) {
      throw invalid("NUMERIC precision %d must be between 1 and %d", precision, MAX_NUMERIC_DIGITS);
    } else if (Math.abs(scale) > MAX_NUMERIC_DIGITS) {
      throw invalid("NUMERIC scale %d must be between -%d and %<d", scale, MAX_NUMERIC_DIGITS);
    }
    return SqlType.numeric(precision, scale);
  }

  private static int length(String type, int length) {
    if (length < 1) {
      throw invalid("length for type %s must be at least 1", type);
    } else if (length > MAX_LENGTH) {
      throw invalid("length for type %s cannot exceed %d", type, MAX_LENGTH);
    }
    return length;
  }

  private static int only(List<Integer> modifiers) {
    if (modifiers.size() != 1) {
      throw invalid("invalid type modifier");
    }
    return modifiers.getFirst();
  }

  private static SqlError invalid(String format, Object... arguments) {
    return SqlError.of(SqlState.INVALID_PARAMETER_VALUE, format, arguments);
  }
}
