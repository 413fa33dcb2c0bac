package dev.gannet.functions.formatting;

import static dev.gannet.core.type.TypeKind.DATE;
import static dev.gannet.core.type.TypeKind.FLOAT4;
import static dev.gannet.core.type.TypeKind.FLOAT8;
import static dev.gannet.core.type.TypeKind.INT4;
import static dev.gannet.core.type.TypeKind.INT8;
import static dev.gannet.core.type.TypeKind.INTERVAL;
import static dev.gannet.core.type.TypeKind.NUMERIC;
import static dev.gannet.core.type.TypeKind.TEXT;
import static dev.gannet.core.type.TypeKind.TIMESTAMP;
import static dev.gannet.core.type.TypeKind.TIMESTAMPTZ;

import dev.gannet.functions.registry.FunctionRegistry;

/** Declares the functions that write and read values by a template. */
public final class FormattingFunctions {
  private FormattingFunctions() {}

  public static void register(FunctionRegistry.Builder registry) {
    registry
        .scalar("to_char")
        .method(NumberWriter.class, "ofInteger", TEXT, INT4, TEXT)
        .method(NumberWriter.class, "ofInteger", TEXT, INT8, TEXT)
        .method(NumberWriter.class, "ofNumeric", TEXT, NUMERIC, TEXT)
        .method(NumberWriter.class, "ofReal", TEXT, FLOAT4, TEXT)
        .method(NumberWriter.class, "ofDouble", TEXT, FLOAT8, TEXT)
        .method(TimeWriter.class, "ofTimestamp", TEXT, TIMESTAMP, TEXT)
        .method(TimeWriter.class, "ofInterval", TEXT, INTERVAL, TEXT)
        .zoned()
        .method(TimeWriter.class, "ofInstant", TEXT, TIMESTAMPTZ, TEXT);
    registry.scalar("to_number").method(NumberReader.class, "number", NUMERIC, TEXT, TEXT);
    registry.scalar("to_date").method(TimeReader.class, "date", DATE, TEXT, TEXT);
    registry
        .scalar("to_timestamp")
        .zoned()
        .method(TimeReader.class, "instant", TIMESTAMPTZ, TEXT, TEXT);
  }
}
