package dev.gannet.functions.cast;

import static dev.gannet.core.type.TypeKind.ARRAY;
import static dev.gannet.core.type.TypeKind.BOOL;
import static dev.gannet.core.type.TypeKind.BPCHAR;
import static dev.gannet.core.type.TypeKind.BYTEA;
import static dev.gannet.core.type.TypeKind.CHAR;
import static dev.gannet.core.type.TypeKind.DATE;
import static dev.gannet.core.type.TypeKind.FLOAT4;
import static dev.gannet.core.type.TypeKind.FLOAT8;
import static dev.gannet.core.type.TypeKind.INT2;
import static dev.gannet.core.type.TypeKind.INT4;
import static dev.gannet.core.type.TypeKind.INT8;
import static dev.gannet.core.type.TypeKind.INTERVAL;
import static dev.gannet.core.type.TypeKind.JSON;
import static dev.gannet.core.type.TypeKind.JSONB;
import static dev.gannet.core.type.TypeKind.NAME;
import static dev.gannet.core.type.TypeKind.NUMERIC;
import static dev.gannet.core.type.TypeKind.OID;
import static dev.gannet.core.type.TypeKind.ROW;
import static dev.gannet.core.type.TypeKind.TEXT;
import static dev.gannet.core.type.TypeKind.TIME;
import static dev.gannet.core.type.TypeKind.TIMESTAMP;
import static dev.gannet.core.type.TypeKind.TIMESTAMPTZ;
import static dev.gannet.core.type.TypeKind.TIMETZ;
import static dev.gannet.core.type.TypeKind.UNKNOWN;
import static dev.gannet.core.type.TypeKind.VARCHAR;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.expression.Expr;
import dev.gannet.core.expression.Form;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.type.TypeKind;
import dev.gannet.core.type.TypeParts;
import dev.gannet.core.type.UserType;
import dev.gannet.core.vector.Vector;
import dev.gannet.functions.array.Elements;
import dev.gannet.functions.array.Rows;
import dev.gannet.functions.datetime.Zone;
import dev.gannet.functions.kernel.Kernel;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** The casts of {@code pg_cast}, those through the text form, and those of arrays and rows. */
public final class Casts {
  /** A number casts implicitly to those after it, and on assignment to those before it. */
  private static final List<TypeKind> NUMBERS = List.of(INT2, INT4, INT8, NUMERIC, FLOAT4, FLOAT8);

  private static final Map<TypeKind, Map<TypeKind, CastContext>> LISTED =
      new EnumMap<>(TypeKind.class);

  static {
    for (int i = 0; i < NUMBERS.size(); i++) {
      list(CastContext.IMPLICIT, List.of(NUMBERS.get(i)), NUMBERS.subList(i + 1, NUMBERS.size()));
      list(CastContext.ASSIGNMENT, List.of(NUMBERS.get(i)), NUMBERS.subList(0, i));
    }
    List<TypeKind> integers = List.of(INT2, INT4, INT8);
    List<TypeKind> texts = List.of(BPCHAR, VARCHAR, TEXT);
    List<TypeKind> oids =
        TypeKind.plain().stream().filter(kind -> kind == OID || kind.isReference()).toList();
    List<TypeKind> routines = List.of(TypeKind.REGPROC, TypeKind.REGPROCEDURE);
    list(CastContext.IMPLICIT, integers, oids);
    list(CastContext.IMPLICIT, List.of(OID), oids);
    list(CastContext.IMPLICIT, oids, List.of(OID));
    list(CastContext.IMPLICIT, routines, routines);
    list(CastContext.IMPLICIT, List.of(VARCHAR, TEXT), List.of(TypeKind.REGCLASS));
    list(CastContext.ASSIGNMENT, oids, List.of(INT4, INT8));
    list(CastContext.IMPLICIT, texts, List.of(BPCHAR, VARCHAR, TEXT, NAME));
    list(CastContext.IMPLICIT, List.of(NAME, CHAR), List.of(TEXT));
    list(CastContext.ASSIGNMENT, texts, List.of(CHAR));
    list(CastContext.EXPLICIT, List.of(INT4), List.of(BOOL, CHAR));
    list(CastContext.EXPLICIT, List.of(BOOL, CHAR), List.of(INT4));
    list(CastContext.EXPLICIT, integers, List.of(BYTEA));
    list(CastContext.EXPLICIT, List.of(BYTEA), integers);
    list(CastContext.IMPLICIT, List.of(DATE, TIMESTAMP), List.of(TIMESTAMP, TIMESTAMPTZ));
    list(CastContext.ASSIGNMENT, List.of(TIMESTAMP, TIMESTAMPTZ), List.of(DATE, TIME));
    list(CastContext.ASSIGNMENT, List.of(TIMESTAMPTZ), List.of(TIMESTAMP, TIMETZ));
    list(CastContext.IMPLICIT, List.of(TIME), List.of(TIMETZ, INTERVAL));
    list(CastContext.ASSIGNMENT, List.of(TIMETZ, INTERVAL), List.of(TIME));
    list(CastContext.ASSIGNMENT, List.of(JSON, JSONB), List.of(JSON, JSONB));
    list(CastContext.EXPLICIT, List.of(JSONB), NUMBERS);
    list(CastContext.EXPLICIT, List.of(JSONB), List.of(BOOL));
  }

  private Casts() {}

  private static void list(CastContext context, List<TypeKind> sources, List<TypeKind> targets) {
    for (TypeKind source : sources) {
      targets.forEach(
          target ->
              LISTED
                  .computeIfAbsent(source, _ -> new EnumMap<>(TypeKind.class))
                  .put(target, context));
    }
  }

  /** Whether a value of one type may be converted to another in a context. */
  public static boolean allowed(SqlType from, SqlType to, CastContext context) {
    return context(from, to).filter(needed -> needed.compareTo(context) <= 0).isPresent();
  }

  /** The least that a cast needs; empty if there is no such cast. */
  public static Optional<CastContext> context(SqlType from, SqlType to) {
    if (from.kind() == UNKNOWN) {
      return Optional.of(CastContext.IMPLICIT);
    } else if (from.isArray() && to.kind() == ARRAY) {
      return context(from.element(), to.element());
    } else if (from.kind() == ROW && to.kind() == ROW) {
      return betweenRows(from.fields(), to.fields());
    } else if (from.kind() == to.kind()) {
      return from.base().oid() == to.base().oid()
          ? Optional.of(CastContext.IMPLICIT)
          : Optional.empty();
    }
    CastContext listed = LISTED.getOrDefault(from.kind(), Map.of()).get(to.kind());
    if (listed != null) {
      return Optional.of(listed);
    } else if (to.kind().isText()) {
      return Optional.of(CastContext.ASSIGNMENT);
    }
    return from.kind().isText() && to.kind() != UNKNOWN
        ? Optional.of(CastContext.EXPLICIT)
        : Optional.empty();
  }

  /** A row converts field by field, unless both types have names, and those differ. */
  private static Optional<CastContext> betweenRows(TypeParts.Fields from, TypeParts.Fields to) {
    UserType source = from.identity();
    UserType target = to.identity();
    if (from.types().size() != to.types().size()
        || (source != null && target != null && source.oid() != target.oid())) {
      return Optional.empty();
    }
    CastContext most = CastContext.IMPLICIT;
    for (int i = 0; i < from.types().size(); i++) {
      Optional<CastContext> needed = context(from.types().get(i), to.types().get(i));
      if (needed.isEmpty()) {
        return needed;
      }
      most = needed.get().compareTo(most) > 0 ? needed.get() : most;
    }
    return Optional.of(most);
  }

  /**
   * Whether the result depends on the session's time zone, which is then the cast's second
   * argument.
   */
  public static boolean needsZone(SqlType from, SqlType to) {
    return !from.withoutModifier().equals(to.withoutModifier())
        && (from.contains(part -> part.kind() == TIMESTAMPTZ)
            || to.contains(part -> part.kind() == TIMESTAMPTZ || part.kind() == TIMETZ));
  }

  /** A new kernel for an expression that is a cast. */
  public static Kernel kernel(Expr.Apply cast) {
    SqlType from = cast.arguments().getFirst().type();
    if (cast.arguments().size() == 1 && needsZone(from, cast.type())) {
      throw SqlError.internal(
          "the cast from %s to %s was not given the time zone", from, cast.type());
    }
    Zone zone = cast.arguments().size() > 1 ? Zone.of(cast.arguments()) : Zone.UTC;
    Kernel kernel = kernel(from, cast.type(), cast.operator() == Form.CAST, zone);
    return cast.arguments().size() == 1
        ? kernel
        : (arguments, rows, scratch) -> kernel.apply(new Vector[] {arguments[0]}, rows, scratch);
  }

  /**
   * A new kernel for a cast that exists, from one argument to a type with its modifier.
   *
   * @param explicit whether text that is too long is cut, rather than an error
   */
  public static Kernel kernel(SqlType from, SqlType to, boolean explicit, Zone zone) {
    if (context(from, to).isEmpty()) {
      throw SqlError.internal("there is no cast from %s to %s", from, to);
    } else if (from.base().equals(to.base())) {
      return Conversions.NONE;
    }
    if (from.isArray() && to.kind() == ARRAY) {
      Kernel each = kernel(from.element(), to.element(), explicit, zone);
      return each.equals(Conversions.NONE) ? each : Elements.mapping(from.element(), each);
    } else if (from.kind() == ROW && to.kind() == ROW) {
      List<SqlType> fields = from.fields().types();
      List<Kernel> each =
          IntStream.range(0, fields.size())
              .mapToObj(i -> kernel(fields.get(i), to.fields().types().get(i), explicit, zone))
              .toList();
      return each.stream().allMatch(Conversions.NONE::equals)
          ? Conversions.NONE
          : Rows.mapping(fields, each);
    }
    Kernel conversion = Conversions.kernel(from, to, zone);
    if (!to.hasModifier()) {
      return conversion;
    }
    // An array that has been read from text has elements without the modifier.
    return conversion.then(
        to.isArray()
            ? kernel(to.withoutModifier(), to, explicit, zone)
            : Fitting.kernel(to, explicit));
  }
}
