package dev.gannet.coordinator.pgcatalog;

import dev.gannet.coordinator.binder.DefinitionBinder;
import dev.gannet.coordinator.binder.Namespace;
import dev.gannet.coordinator.calls.SessionFunction;
import dev.gannet.coordinator.parser.Identifiers;
import dev.gannet.coordinator.parser.Parser;
import dev.gannet.coordinator.syntax.QualifiedName;
import dev.gannet.coordinator.syntax.TypeName;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.type.ArrayValue;
import dev.gannet.core.type.Bytes;
import dev.gannet.core.type.Items;
import dev.gannet.core.type.ObjectReference;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.type.TypeKind;
import dev.gannet.core.vector.ByteSink;
import dev.gannet.functions.codec.TextCodec;
import dev.gannet.metadata.NameSpace;
import dev.gannet.metadata.Schema;
import dev.gannet.metadata.cluster.Role;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes the values of {@code regclass} and its kin, from OIDs and from names. */
public final class ObjectNames {
  private static final List<TypeKind> KINDS =
      TypeKind.plain().stream().filter(TypeKind::isReference).toList();

  /** The errors that {@code to_regclass} and the like turn into NULL. */
  private static final Set<SqlState> ABSENT =
      Set.of(
          SqlState.UNDEFINED_TABLE,
          SqlState.UNDEFINED_OBJECT,
          SqlState.UNDEFINED_FUNCTION,
          SqlState.AMBIGUOUS_FUNCTION,
          SqlState.INVALID_SCHEMA_NAME,
          SqlState.INVALID_NAME);

  private ObjectNames() {}

  static List<SessionFunction> functions() {
    return KINDS.stream()
        .flatMap(
            kind ->
                Stream.of(
                    cast(kind, TypeKind.OID),
                    cast(kind, TypeKind.TEXT),
                    cast(kind, TypeKind.TEXT_ARRAY),
                    SessionFunction.stable(
                        "to_" + kind.catalogName(),
                        SqlType.of(kind),
                        (caller, row) ->
                            ifPresent(caller.namespace(), kind, row.getFirst().toString()),
                        TypeKind.TEXT)))
        .toList();
  }

  /** The cast to a kind from an OID or a name, or to an array of it from an array of texts. */
  public static SessionFunction cast(TypeKind to, TypeKind from) {
    SqlType type = from == TypeKind.TEXT_ARRAY ? SqlType.of(to).array() : SqlType.of(to);
    return SessionFunction.stable(
        "gannet_" + to.catalogName(),
        type,
        (caller, row) -> {
          if (from != TypeKind.TEXT_ARRAY) {
            return parse(caller.namespace(), to, row.getFirst().toString(), SqlError.NO_POSITION);
          }
          return parseAll(caller.namespace(), to, ArrayValue.read((Bytes) row.getFirst()));
        },
        from);
  }

  private static Bytes parseAll(Namespace namespace, TypeKind kind, ArrayValue names) {
    ByteSink out = new ByteSink();
    for (Object name : names.elements()) {
      Items.put(
          name == null
              ? null
              : parse(namespace, kind, name.toString(), SqlError.NO_POSITION).toBytes(),
          out);
    }
    ArrayValue.finish(names.dimensions(), out);
    return Bytes.wrap(out.toArray());
  }

  private static @Nullable Object ifPresent(Namespace namespace, TypeKind kind, String text) {
    try {
      return parse(namespace, kind, text, SqlError.NO_POSITION);
    } catch (SqlError e) {
      if (!ABSENT.contains(e.state())) {
        throw e;
      }
      return null;
    }
  }

  /**
   * Reads a name or a number.
   *
   * @param position that of a literal, whose object a stored text then depends on
   */
  public static ObjectReference parse(
      Namespace namespace, TypeKind kind, String text, int position) {
    long oid =
        text.equals("-")
            ? 0
            : text.matches("[0-9]+")
                ? (Long) TextCodec.of(SqlType.OID).parse(text)
                : lookUp(namespace, kind, text, position);
    return name(namespace, kind, oid)
        .map(name -> new ObjectReference(oid, name))
        .orElseGet(() -> ObjectReference.unnamed(oid));
  }

  static String typeName(Namespace namespace, int oid) {
    return name(namespace, TypeKind.REGTYPE, oid).orElse("???");
  }

  private static Optional<String> name(Namespace namespace, TypeKind kind, long oid) {
    return switch (kind) {
      case REGCLASS ->
          namespace
              .inDatabase(oid)
              .filter(object -> object.kind().nameSpace() == NameSpace.RELATION)
              .map(namespace::shortest);
      case REGTYPE ->
          PgType.find(namespace, oid).map(type -> type.format(namespace, PgType.UNSPECIFIED));
      case REGNAMESPACE ->
          namespace
              .inDatabase(oid)
              .filter(Schema.class::isInstance)
              .map(schema -> Identifiers.quote(schema.name()));
      case REGROLE ->
          namespace
              .catalog()
              .object((int) oid, Role.class)
              .map(role -> Identifiers.quote(role.name()));
      case REGPROC ->
          Routine.find(namespace, oid)
              .map(
                  routine ->
                      routine.spelling(
                          namespace,
                          Routine.named(
                                      namespace,
                                      new QualifiedName(
                                          List.of(routine.name()), SqlError.NO_POSITION))
                                  .size()
                              > 1));
      default ->
          Routine.find(namespace, oid)
              .map(
                  routine ->
                      routine.spelling(namespace, false)
                          + "("
                          + String.join(",", routine.argumentTypes(namespace))
                          + ")");
    };
  }

  private static int lookUp(Namespace namespace, TypeKind kind, String text, int position) {
    return switch (kind) {
      case REGCLASS -> namespace.relationIn(text, position).oid();
      case REGTYPE -> type(namespace, Parser.parseType(text));
      case REGNAMESPACE ->
          namespace
              .schema(simple(text))
              .orElseThrow(() -> NameSpace.SCHEMA.undefined(simple(text)))
              .oid();
      case REGROLE -> Role.named(namespace.catalog(), simple(text)).oid();
      case REGPROC -> only(Routine.named(namespace, Identifiers.parse(text, position)), text);
      default -> withArguments(namespace, text);
    };
  }

  private static String simple(String text) {
    QualifiedName name = Identifiers.parse(text, SqlError.NO_POSITION);
    if (!name.qualifiers().isEmpty()) {
      throw SqlError.of(SqlState.INVALID_NAME, "invalid name syntax");
    }
    return name.name();
  }

  /**
   * Pseudo-types, and those that only catalogs have, can be named here though no value can be cast
   * to them.
   */
  private static int type(Namespace namespace, TypeName name) {
    return PgType.builtIn().stream()
        .filter(
            type ->
                !name.array()
                    && type.name().equals(name.name().name())
                    && (type.isPseudo() || type.type().domain() != null))
        .findFirst()
        .map(PgType::oid)
        .orElseGet(() -> new DefinitionBinder(namespace).type(name).oid());
  }

  private static int withArguments(Namespace namespace, String text) {
    int open =
        text.lastIndexOf('(', text.contains("\"(") ? text.indexOf("\"(") + 1 : text.indexOf('('));
    if (open < 0 || !text.strip().endsWith(")")) {
      throw SqlError.of(
          SqlState.INVALID_TEXT_REPRESENTATION, "expected a list of argument types in parentheses");
    }
    List<Integer> arguments =
        Parser.parseTypes(text.substring(open + 1, text.lastIndexOf(')'))).stream()
            .map(each -> type(namespace, each))
            .toList();
    QualifiedName name = Identifiers.parse(text.substring(0, open), SqlError.NO_POSITION);
    return only(
        Routine.named(namespace, name).stream()
            .filter(routine -> routine.arguments().equals(arguments))
            .limit(1)
            .toList(),
        text);
  }

  private static int only(List<Routine> routines, String text) {
    if (routines.isEmpty()) {
      throw SqlError.of(SqlState.UNDEFINED_FUNCTION, "function \"%s\" does not exist", text);
    } else if (routines.size() > 1) {
      throw SqlError.of(SqlState.AMBIGUOUS_FUNCTION, "more than one function named \"%s\"", text);
    }
    return routines.getFirst().oid();
  }
}
