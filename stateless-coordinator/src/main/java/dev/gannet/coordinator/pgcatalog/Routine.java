package dev.gannet.coordinator.pgcatalog;

import com.google.common.collect.ImmutableListMultimap;
import com.google.common.collect.Multimaps;
import dev.gannet.coordinator.binder.Namespace;
import dev.gannet.coordinator.calls.SessionFunction;
import dev.gannet.coordinator.calls.SessionFunctions;
import dev.gannet.coordinator.parser.Identifiers;
import dev.gannet.coordinator.syntax.QualifiedName;
import dev.gannet.coordinator.system.SystemSchema;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.expression.Signature;
import dev.gannet.core.type.ObjectReference;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.type.TypeKind;
import dev.gannet.functions.registry.AggregateFunction;
import dev.gannet.functions.registry.FunctionRegistry;
import dev.gannet.functions.registry.ScalarFunction;
import dev.gannet.functions.registry.SetFunction;
import dev.gannet.functions.registry.SqlFunction;
import dev.gannet.functions.registry.Volatility;
import dev.gannet.metadata.CatalogObject;
import dev.gannet.metadata.Schema;
import dev.gannet.metadata.UserFunction;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A row of {@code pg_proc}. The OIDs of built-in functions are not stored anywhere, and differ
 * between releases.
 *
 * @param arguments the OIDs of their types
 * @param sort "f" for a function, "a" for an aggregate and "w" for a window function
 */
record Routine(
    int oid,
    String name,
    int schema,
    int owner,
    List<Integer> arguments,
    int result,
    boolean returnsSet,
    String sort,
    Volatility volatility,
    boolean strict,
    Optional<UserFunction> user) {
  static final String ARRAY_SUBSCRIPTS = "array_subscript_handler";

  private static final int FIRST_OID = 6_500;
  private static final Pattern CALLABLE = Pattern.compile("(?!gannet_)[a-z_][a-z0-9_]*");

  /** Loaded on first use: the list of session functions holds those that read this one. */
  private static final class BuiltIn {
    static final List<Routine> ALL = new ArrayList<>();

    static {
      FunctionRegistry.builtIn().all().forEach(BuiltIn::add);
      for (SessionFunction function : SessionFunctions.all()) {
        add(
            function.signature(),
            function.result().oid(),
            false,
            "f",
            function.isVolatile() ? Volatility.VOLATILE : Volatility.STABLE,
            true);
      }
      typeFunctions()
          .forEach(
              name ->
                  add(
                      Signature.of(name),
                      TypeKind.VOID.oid(),
                      false,
                      "f",
                      Volatility.STABLE,
                      true));
    }

    static final ImmutableListMultimap<String, Routine> BY_NAME =
        Multimaps.index(ALL, Routine::name);

    private static Stream<String> typeFunctions() {
      Stream<String> stems =
          Stream.concat(
              Stream.of("domain_", "enum_"),
              PgType.builtIn().stream().map(type -> type.function("")));
      return Stream.concat(
          Stream.of(ARRAY_SUBSCRIPTS),
          stems
              .distinct()
              .flatMap(stem -> Stream.of("in", "out", "recv", "send").map(stem::concat)));
    }

    private static void add(SqlFunction function) {
      Signature signature = function.signature();
      int result = function.result().oid();
      switch (function) {
        case ScalarFunction scalar ->
            add(signature, result, false, "f", scalar.volatility(), scalar.strict());
        case SetFunction set ->
            add(signature, result, true, "f", Volatility.IMMUTABLE, set.strict());
        case AggregateFunction _ -> add(signature, result, false, "a", Volatility.IMMUTABLE, false);
      }
    }

    private static void add(
        Signature signature,
        int result,
        boolean set,
        String sort,
        Volatility volatility,
        boolean strict) {
      if (CALLABLE.matcher(signature.name()).matches()) {
        ALL.add(
            new Routine(
                FIRST_OID + ALL.size(),
                signature.name(),
                SystemSchema.PG_CATALOG.oid(),
                CatalogObject.SUPERUSER,
                signature.arguments().stream().map(TypeKind::oid).toList(),
                result,
                set,
                sort,
                volatility,
                strict,
                Optional.empty()));
      }
    }
  }

  static List<Routine> all(Namespace namespace) {
    Stream<Routine> own =
        namespace.catalog().children(namespace.database().oid(), Schema.class).stream()
            .flatMap(
                schema -> namespace.catalog().children(schema.oid(), UserFunction.class).stream())
            .map(Routine::of);
    return Stream.concat(BuiltIn.ALL.stream(), own).toList();
  }

  private static Routine of(UserFunction function) {
    return new Routine(
        function.oid(),
        function.name(),
        function.schema(),
        function.owner(),
        function.inputTypes().stream().map(SqlType::oid).toList(),
        function.result().oid(),
        function.returnsSet(),
        "f",
        Volatility.valueOf(function.volatility()),
        function.strict(),
        Optional.of(function));
  }

  static Optional<Routine> find(Namespace namespace, long oid) {
    if (oid >= FIRST_OID && oid < FIRST_OID + BuiltIn.ALL.size()) {
      return Optional.of(BuiltIn.ALL.get((int) oid - FIRST_OID));
    }
    return namespace
        .inDatabase(oid)
        .filter(UserFunction.class::isInstance)
        .map(function -> of((UserFunction) function));
  }

  /** The overloads that a name can denote. */
  static List<Routine> named(Namespace namespace, QualifiedName name) {
    Set<Integer> schemas =
        namespace.searched(name).stream().map(Schema::oid).collect(Collectors.toSet());
    return all(namespace).stream()
        .filter(routine -> routine.name.equals(name.name()) && schemas.contains(routine.schema))
        .toList();
  }

  /** A built-in function as a {@code regproc}. */
  static ObjectReference reference(String name) {
    return new ObjectReference(BuiltIn.BY_NAME.get(name).getLast().oid, name);
  }

  boolean isVisible(Namespace namespace) {
    return namespace.searched(new QualifiedName(List.of(name), SqlError.NO_POSITION)).stream()
        .anyMatch(searched -> searched.oid() == schema);
  }

  /** Its name, with its schema if that is needed or wanted. */
  String spelling(Namespace namespace, boolean qualified) {
    String prefix =
        qualified || !isVisible(namespace)
            ? Identifiers.quote(namespace.catalog().object(schema).orElseThrow().name()) + "."
            : "";
    return prefix + Identifiers.quote(name);
  }

  List<String> argumentTypes(Namespace namespace) {
    return arguments.stream().map(type -> ObjectNames.typeName(namespace, type)).toList();
  }

  /** The name of a built-in function, or a body that was given as a string. */
  String source() {
    return user.map(
            function -> function.form() == UserFunction.Form.QUOTED ? function.body().text() : "")
        .orElse(name);
  }

  /** A body that was not given as a string, as it was written. */
  Optional<String> sqlBody() {
    return user.filter(function -> function.form() != UserFunction.Form.QUOTED)
        .map(
            function ->
                function.form() == UserFunction.Form.RETURN
                    ? "RETURN " + function.body().text()
                    : "BEGIN ATOMIC\n " + function.body().text() + ";\nEND");
  }

  /**
   * Something about each argument, outputs included; nothing unless some argument passes a test.
   */
  Optional<List<Object>> ofArguments(
      Predicate<UserFunction.Argument> needed, Function<UserFunction.Argument, Object> trait) {
    return user.map(UserFunction::arguments)
        .filter(all -> all.stream().anyMatch(needed))
        .map(all -> all.stream().map(trait).toList());
  }
}
