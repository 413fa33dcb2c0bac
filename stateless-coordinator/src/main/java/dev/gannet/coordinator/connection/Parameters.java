package dev.gannet.coordinator.connection;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.expression.Expr;
import dev.gannet.core.type.Bytes;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.type.TypeKind;
import dev.gannet.functions.datetime.Zone;
import dev.gannet.pgwire.message.Format;
import dev.gannet.pgwire.message.FrontendMessage;
import dev.gannet.pgwire.value.WireCodec;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The types that a client declares for its parameters, and the values that it binds to them. */
final class Parameters {

  private Parameters() {}

  /** A type that is left open comes back as unknown. */
  static List<SqlType> declaredTypes(List<Integer> oids) {
    List<SqlType> types = new ArrayList<>();
    for (int oid : oids) {
      Optional<SqlType> type =
          oid == 0 || oid == TypeKind.UNKNOWN.oid()
              ? Optional.of(SqlType.UNKNOWN)
              : SqlType.ofOid(oid);
      if (type.isEmpty()) {
        throw SqlError.unsupported("type with OID " + Integer.toUnsignedString(oid))
            .detail("It is the declared type of parameter $%d.", types.size() + 1);
      }
      types.add(type.get());
    }
    return types;
  }

  static List<Expr.Literal> values(FrontendMessage.Bind bind, List<SqlType> types, Zone zone) {
    checkCounts(bind, types.size());
    List<Expr.Literal> values = new ArrayList<>();
    for (int i = 0; i < types.size(); i++) {
      try {
        Object value =
            decode(
                bind.parameters().get(i),
                Format.at(bind.parameterFormats(), i),
                types.get(i),
                zone);
        values.add(new Expr.Literal(value, types.get(i)));
      } catch (SqlError error) {
        String portal =
            bind.portal().isEmpty() ? "unnamed portal" : "portal \"" + bind.portal() + "\"";
        throw error.context("%s parameter $%d", portal, i + 1);
      }
    }
    return values;
  }

  private static @Nullable Object decode(
      @Nullable Bytes value, Format format, SqlType type, Zone zone) {
    return value == null
        ? null
        : WireCodec.of(type, format == Format.BINARY, zone).read(value.array(), 0, value.length());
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
