package dev.gannet.coordinator.connection;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.expression.Expr;
import dev.gannet.core.type.Bytes;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.type.TypeKind;
import dev.gannet.pgwire.message.Format;
import dev.gannet.pgwire.message.FrontendMessage;
import dev.gannet.pgwire.value.WireCodec;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The types that a client declares for its parameters, and the values that it binds to them. */
final class Parameters {
  /** Types that drivers declare and Gannet lacks, so that the error can name them. */
  private static final Map<Integer, String> MISSING_TYPES =
      Map.of(
          17, "bytea",
          19, "name",
          26, "oid",
          114, "json",
          1083, "time without time zone",
          1184, "timestamp with time zone",
          1266, "time with time zone",
          2950, "uuid",
          3802, "jsonb");

  private Parameters() {}

  /** A type that is left open comes back as unknown. */
  static List<SqlType> declaredTypes(List<Integer> oids) {
    List<SqlType> types = new ArrayList<>();
    for (int oid : oids) {
      Optional<TypeKind> kind = oid == 0 ? Optional.of(TypeKind.UNKNOWN) : TypeKind.ofOid(oid);
      if (kind.isEmpty()) {
        String name = MISSING_TYPES.getOrDefault(oid, "with OID " + Integer.toUnsignedString(oid));
        throw SqlError.unsupported("type " + name)
            .detail("It is the declared type of parameter $%d.", types.size() + 1);
      }
      types.add(SqlType.of(kind.get()));
    }
    return types;
  }

  static List<Expr.Literal> values(FrontendMessage.Bind bind, List<SqlType> types) {
    checkCounts(bind, types.size());
    List<Expr.Literal> values = new ArrayList<>();
    for (int i = 0; i < types.size(); i++) {
      try {
        Object value =
            decode(bind.parameters().get(i), Format.at(bind.parameterFormats(), i), types.get(i));
        values.add(new Expr.Literal(value, types.get(i)));
      } catch (SqlError error) {
        String portal =
            bind.portal().isEmpty() ? "unnamed portal" : "portal \"" + bind.portal() + "\"";
        throw error.context("%s parameter $%d", portal, i + 1);
      }
    }
    return values;
  }

  private static @Nullable Object decode(@Nullable Bytes value, Format format, SqlType type) {
    return value == null
        ? null
        : WireCodec.of(type, format == Format.BINARY).read(value.array(), 0, value.length());
  }

  private static void checkCounts(FrontendMessage.Bind bind, int required) {
    int given = bind.parameters().size();
    int formats = bind.parameterFormats().size();
    if (formats > 1 && formats != given) {
      throw SqlError.of(
          SqlState.PROTOCOL_VIOLATION,
          "bind message has %d parameter formats but %d parameters",
          formats,
          given);
    } else if (given != required) {
      throw SqlError.of(
          SqlState.PROTOCOL_VIOLATION,
          "bind message supplies %d parameters, but prepared statement \"%s\" requires %d",
          given,
          bind.statement(),
          required);
    }
  }
}
