package dev.gannet.functions.jsonpath;

import static dev.gannet.core.type.TypeKind.ANYELEMENT;
import static dev.gannet.core.type.TypeKind.BOOL;
import static dev.gannet.core.type.TypeKind.JSONB;
import static dev.gannet.core.type.TypeKind.JSONPATH;
import static dev.gannet.core.type.TypeKind.TEXT;

import dev.gannet.core.expression.Expr;
import dev.gannet.core.expression.Signature;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.type.TypeKind;
import dev.gannet.functions.codec.TextCodec;
import dev.gannet.functions.datetime.Zone;
import dev.gannet.functions.json.Json;
import dev.gannet.functions.json.JsonReader;
import dev.gannet.functions.kernel.RowKernel;
import dev.gannet.functions.registry.FunctionRegistry;
import dev.gannet.functions.registry.SetFunction;
import dev.gannet.functions.set.ListKernel;
import java.util.List;
import java.util.function.Function;

/** Declares the functions and operators that take a jsonpath. */
public final class PathFunctions {
  /** {@code JSON_EXISTS}: a document, a path, its variables, and the word before ON ERROR. */
  public static final String EXISTS = "$json_exists";

  /** {@code JSON_VALUE} and {@code JSON_QUERY}, whose defaults have the type of the result. */
  public static final String QUERY = "$json_query";

  private PathFunctions() {}

  public static void register(FunctionRegistry.Builder registry) {
    registry.scalar("@?").rows(_ -> new PathQuery()::exists, BOOL, JSONB, JSONPATH);
    registry.scalar("@@").rows(_ -> new PathQuery()::match, BOOL, JSONB, JSONPATH);
    declare(registry, "exists", BOOL, query -> query::exists);
    declare(registry, "match", BOOL, query -> query::match);
    declare(registry, "query_array", JSONB, query -> row -> new Json.Array(query.items(row)));
    declare(
        registry,
        "query_first",
        JSONB,
        query -> row -> query.items(row).stream().findFirst().orElse(null));
    List<TypeKind> arguments = List.of(JSONB, JSONPATH, JSONB, BOOL);
    for (int count = 2; count <= arguments.size(); count++) {
      registry.add(
          SetFunction.of(
              new Signature("jsonb_path_query", arguments.subList(0, count)),
              JSONB,
              (_, _) -> new ListKernel(new PathQuery()::items)));
    }
    registry
        .scalar(EXISTS)
        .rows(_ -> new PathQuery()::standardExists, BOOL, JSONB, JSONPATH, JSONB, TEXT);
    registry
        .scalar(QUERY)
        .calledOnNull()
        .zoned()
        .rows(
            PathFunctions::standardQuery,
            ANYELEMENT,
            JSONB,
            JSONPATH,
            JSONB,
            TEXT,
            BOOL,
            ANYELEMENT,
            BOOL,
            ANYELEMENT);
  }

  private static void declare(
      FunctionRegistry.Builder registry,
      String name,
      TypeKind result,
      Function<PathQuery, RowKernel.Body> body) {
    registry
        .scalar("jsonb_path_" + name)
        .parameters("target", "path", "vars={}", "silent=false")
        .rows(_ -> body.apply(new PathQuery()), result, JSONB, JSONPATH, JSONB, BOOL);
  }

  private static RowKernel.Body standardQuery(List<Expr> arguments) {
    SqlType type = arguments.get(5).type();
    PathQuery query = new PathQuery();
    JsonReader reader = new JsonReader(type, Zone.of(arguments));
    TextCodec codec = TextCodec.of(type, Zone.of(arguments));
    return row -> query.standardQuery(row, reader, codec);
  }
}
