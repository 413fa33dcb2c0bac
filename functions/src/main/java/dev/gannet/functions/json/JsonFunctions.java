package dev.gannet.functions.json;

import static dev.gannet.core.type.TypeKind.ANYELEMENT;
import static dev.gannet.core.type.TypeKind.ARRAY;
import static dev.gannet.core.type.TypeKind.BOOL;
import static dev.gannet.core.type.TypeKind.INT4;
import static dev.gannet.core.type.TypeKind.JSON;
import static dev.gannet.core.type.TypeKind.JSONB;
import static dev.gannet.core.type.TypeKind.ROW;
import static dev.gannet.core.type.TypeKind.TEXT;
import static dev.gannet.core.type.TypeKind.TEXT_ARRAY;
import static dev.gannet.core.type.TypeKind.UNKNOWN;

import dev.gannet.core.type.TypeKind;
import dev.gannet.functions.registry.FunctionRegistry;
import java.util.List;

/** Declares the functions and operators on json and jsonb. */
public final class JsonFunctions {
  /** {@code JSON_ARRAY}: whether to leave NULLs out, then the elements. */
  public static final String STANDARD_ARRAY = "$json_array";

  /**
   * {@code JSON_OBJECT}: whether to leave NULLs out, whether keys must differ, then keys and
   * values.
   */
  public static final String STANDARD_OBJECT = "$json_object";

  /** {@code IS JSON}: the text, the sort of value in lower case, and whether keys must differ. */
  public static final String IS_JSON = "$is_json";

  /** A json value itself, unless it repeats a key. */
  public static final String UNIQUE_KEYS = "$json_unique_keys";

  private JsonFunctions() {}

  public static void register(FunctionRegistry.Builder registry) {
    for (TypeKind kind : List.of(JSON, JSONB)) {
      lookups(registry, kind);
      builders(registry, kind);
      JsonSets.register(registry, kind);
    }
    edits(registry);
    registry
        .scalar("row_to_json")
        .zoned()
        .parameters("row", "pretty=false")
        .rows(JsonBuilders::lines, JSON, ROW, BOOL);
    registry
        .scalar("array_to_json")
        .zoned()
        .parameters("array", "pretty=false")
        .rows(JsonBuilders::lines, JSON, ARRAY, BOOL);
    registry
        .scalar(STANDARD_ARRAY)
        .calledOnNull()
        .variadic()
        .zoned()
        .rows(arguments -> new JsonBuilders(arguments, false)::standardArray, JSON, UNKNOWN);
    registry
        .scalar(STANDARD_OBJECT)
        .calledOnNull()
        .variadic()
        .zoned()
        .rows(arguments -> new JsonBuilders(arguments, false)::standardObject, JSON, UNKNOWN);
    registry.scalar(UNIQUE_KEYS).method(JsonTests.class, "requireUniqueKeys", JSON, JSON);
    for (TypeKind kind : List.of(TEXT, JSON, JSONB)) {
      registry.scalar(IS_JSON).method(JsonTests.class, "isJson", BOOL, kind, TEXT, BOOL);
    }
  }

  private static void lookups(FunctionRegistry.Builder registry, TypeKind kind) {
    String prefix = kind.catalogName();
    for (TypeKind result : List.of(kind, TEXT)) {
      String more = result == TEXT ? ">" : "";
      registry
          .scalar("->" + more)
          .kernel(JsonLookup::kernel, result, kind, TEXT)
          .kernel(JsonLookup::kernel, result, kind, INT4);
      registry.scalar("#>" + more).kernel(JsonLookup::kernel, result, kind, TEXT_ARRAY);
      registry
          .scalar(prefix + "_extract_path" + (result == TEXT ? "_text" : ""))
          .gathering()
          .kernel(JsonLookup::kernel, result, kind, TEXT_ARRAY);
    }
    registry.scalar(prefix + "_typeof").neverFails().method(JsonText.class, "typeOf", TEXT, kind);
    registry.scalar(prefix + "_array_length").method(JsonLookup.class, "arrayLength", INT4, kind);
    registry
        .scalar(prefix + "_strip_nulls")
        .parameters("target", "strip_in_arrays=false")
        .method(
            JsonLookup.class, kind == JSON ? "stripNulls" : "stripBinaryNulls", kind, kind, BOOL);
  }

  private static void builders(FunctionRegistry.Builder registry, TypeKind kind) {
    String prefix = kind.catalogName();
    boolean jsonb = kind == JSONB;
    registry
        .scalar("to_" + prefix)
        .zoned()
        .rows(arguments -> new JsonBuilders(arguments, jsonb)::value, kind, ANYELEMENT);
    registry
        .scalar(prefix + "_build_array")
        .calledOnNull()
        .zoned()
        .rows(arguments -> new JsonBuilders(arguments, jsonb)::array, kind)
        .variadic()
        .rows(arguments -> new JsonBuilders(arguments, jsonb)::array, kind, UNKNOWN);
    registry
        .scalar(prefix + "_build_object")
        .calledOnNull()
        .zoned()
        .rows(arguments -> new JsonBuilders(arguments, jsonb)::object, kind)
        .variadic()
        .rows(arguments -> new JsonBuilders(arguments, jsonb)::object, kind, UNKNOWN);
    registry
        .scalar(prefix + "_object")
        .rows(_ -> row -> JsonBuilders.ofArrays(row, jsonb), kind, TEXT_ARRAY)
        .rows(_ -> row -> JsonBuilders.ofArrays(row, jsonb), kind, TEXT_ARRAY, TEXT_ARRAY);
  }

  private static void edits(FunctionRegistry.Builder registry) {
    for (boolean operator : List.of(false, true)) {
      registry
          .scalar(operator ? "@>" : "jsonb_contains")
          .neverFails()
          .method(JsonEdits.class, "contains", BOOL, JSONB, JSONB);
      registry
          .scalar(operator ? "<@" : "jsonb_contained")
          .neverFails()
          .method(JsonEdits.class, "containedBy", BOOL, JSONB, JSONB);
      registry
          .scalar(operator ? "?" : "jsonb_exists")
          .neverFails()
          .method(JsonLookup.class, "has", BOOL, JSONB, TEXT);
      registry
          .scalar(operator ? "?|" : "jsonb_exists_any")
          .neverFails()
          .method(JsonLookup.class, "hasAny", BOOL, JSONB, TEXT_ARRAY);
      registry
          .scalar(operator ? "?&" : "jsonb_exists_all")
          .neverFails()
          .method(JsonLookup.class, "hasAll", BOOL, JSONB, TEXT_ARRAY);
      registry
          .scalar(operator ? "||" : "jsonb_concat")
          .method(JsonEdits.class, "concatenate", JSONB, JSONB, JSONB);
      registry
          .scalar(operator ? "#-" : "jsonb_delete_path")
          .method(JsonEdits.class, "withoutPath", JSONB, JSONB, TEXT_ARRAY);
    }
    registry
        .scalar("-")
        .method(JsonEdits.class, "withoutKey", JSONB, JSONB, TEXT)
        .method(JsonEdits.class, "withoutKeys", JSONB, JSONB, TEXT_ARRAY)
        .method(JsonEdits.class, "withoutIndex", JSONB, JSONB, INT4);
    registry
        .scalar("jsonb_set")
        .parameters("jsonb_in", "path", "replacement", "create_if_missing=true")
        .method(JsonEdits.class, "set", JSONB, JSONB, TEXT_ARRAY, JSONB, BOOL);
    registry
        .scalar("jsonb_set_lax")
        .calledOnNull()
        .parameters(
            "jsonb_in",
            "path",
            "replacement",
            "create_if_missing=true",
            "null_value_treatment=use_json_null")
        .rows(_ -> JsonEdits::setLax, JSONB, JSONB, TEXT_ARRAY, JSONB, BOOL, TEXT);
    registry
        .scalar("jsonb_insert")
        .parameters("jsonb_in", "path", "replacement", "insert_after=false")
        .method(JsonEdits.class, "insert", JSONB, JSONB, TEXT_ARRAY, JSONB, BOOL);
    registry.scalar("jsonb_pretty").method(JsonEdits.class, "pretty", TEXT, JSONB);
  }
}
