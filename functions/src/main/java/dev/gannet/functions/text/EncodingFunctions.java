package dev.gannet.functions.text;

import static dev.gannet.core.type.TypeKind.ANYELEMENT;
import static dev.gannet.core.type.TypeKind.BOOL;
import static dev.gannet.core.type.TypeKind.BYTEA;
import static dev.gannet.core.type.TypeKind.INT2;
import static dev.gannet.core.type.TypeKind.INT4;
import static dev.gannet.core.type.TypeKind.INT8;
import static dev.gannet.core.type.TypeKind.NAME;
import static dev.gannet.core.type.TypeKind.TEXT;
import static dev.gannet.core.type.TypeKind.TEXT_ARRAY;
import static dev.gannet.core.type.TypeKind.TIMESTAMPTZ;
import static dev.gannet.core.type.TypeKind.UNKNOWN;
import static dev.gannet.core.type.TypeKind.UUID;

import dev.gannet.core.type.TypeKind;
import dev.gannet.functions.registry.FunctionRegistry;
import dev.gannet.functions.registry.Volatility;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Declares the functions that quote, encode and convert text, and those of binary strings and
 * UUIDs.
 */
final class EncodingFunctions {
  private EncodingFunctions() {}

  static void register(FunctionRegistry.Builder registry) {
    quoting(registry);
    unicode(registry);
    binary(registry);
    digests(registry);
    for (String name : List.of("gen_random_uuid", "uuidv4", "uuidv7")) {
      registry
          .scalar(name)
          .volatility(Volatility.VOLATILE)
          .method(Binary.class, name.equals("uuidv7") ? "timeUuid" : "randomUuid", UUID);
    }
    registry.scalar("uuid_extract_version").method(Binary.class, "uuidVersion", INT2, UUID);
    registry.scalar("uuid_extract_timestamp").method(Binary.class, "uuidTime", TIMESTAMPTZ, UUID);
  }

  private static void quoting(FunctionRegistry.Builder registry) {
    registry.scalar("quote_ident").neverFails().method(SqlKeywords.class, "quote", TEXT, TEXT);
    for (TypeKind kind : List.of(TEXT, ANYELEMENT)) {
      registry.scalar("quote_literal").zoned().rows(Quotes::quoting, TEXT, kind);
      registry.scalar("quote_nullable").zoned().calledOnNull().rows(Quotes::quoting, TEXT, kind);
    }
    registry
        .scalar("format")
        .zoned()
        .calledOnNull()
        .rows(Quotes::format, TEXT, TEXT)
        .variadic()
        .rows(Quotes::format, TEXT, TEXT, UNKNOWN);
    for (int radix : List.of(2, 8, 16)) {
      registry
          .scalar(radix == 2 ? "to_bin" : radix == 8 ? "to_oct" : "to_hex")
          .neverFails()
          .rows(_ -> row -> Integer.toUnsignedString((int) row.number(0), radix), TEXT, INT4)
          .rows(_ -> row -> Long.toUnsignedString(row.number(0), radix), TEXT, INT8);
    }
    for (boolean nulls : List.of(false, true)) {
      registry
          .scalar(nulls ? "num_nulls" : "num_nonnulls")
          .calledOnNull()
          .variadic()
          .neverFails()
          .rows(
              _ ->
                  row -> IntStream.range(0, row.size()).filter(i -> row.isNull(i) == nulls).count(),
              INT4,
              UNKNOWN);
    }
  }

  private static void unicode(FunctionRegistry.Builder registry) {
    registry
        .scalar("normalize")
        .parameters("text", "form=NFC")
        .method(Unicode.class, "normalize", TEXT, TEXT, TEXT);
    registry
        .scalar("is_normalized")
        .parameters("text", "form=NFC")
        .method(Unicode.class, "isNormalized", BOOL, TEXT, TEXT);
    registry.scalar("unicode_assigned").method(Unicode.class, "isAssigned", BOOL, TEXT);
    registry.scalar("casefold").neverFails().method(Unicode.class, "fold", TEXT, TEXT);
    registry.scalar("unistr").method(Unicode.class, "unescape", TEXT, TEXT);
    registry
        .scalar("parse_ident")
        .parameters("str", "strict=true")
        .method(Unicode.class, "parseName", TEXT_ARRAY, TEXT, BOOL);
    registry.scalar("convert_from").method(Binary.class, "convertFrom", TEXT, BYTEA, NAME);
    registry.scalar("convert_to").method(Binary.class, "convertTo", BYTEA, TEXT, NAME);
    registry.scalar("convert").method(Binary.class, "convert", BYTEA, BYTEA, NAME, NAME);
    registry.scalar("encode").method(Binary.class, "encode", TEXT, BYTEA, TEXT);
    registry.scalar("decode").method(Binary.class, "decode", BYTEA, TEXT, TEXT);
  }

  private static void binary(FunctionRegistry.Builder registry) {
    registry.scalar("||").method(Strings.class, "append", BYTEA, BYTEA, BYTEA);
    for (String name : List.of("length", "octet_length")) {
      registry.scalar(name).neverFails().method(Strings.class, "octetLength", INT4, BYTEA);
    }
    registry.scalar("bit_length").method(Strings.class, "bitLength", INT4, BYTEA);
    for (String name : List.of("substring", "substr")) {
      registry
          .scalar(name)
          .method(Binary.class, "substring", BYTEA, BYTEA, INT4, INT4)
          .method(Binary.class, "substringToEnd", BYTEA, BYTEA, INT4);
    }
    for (String name : List.of("btrim", "ltrim", "rtrim")) {
      registry
          .scalar(name)
          .rows(
              _ ->
                  row ->
                      Binary.trim(
                          row.bytes(0), row.bytes(1), !name.equals("rtrim"), !name.equals("ltrim")),
              BYTEA,
              BYTEA,
              BYTEA);
    }
    registry
        .scalar("overlay")
        .method(Binary.class, "overlay", BYTEA, BYTEA, BYTEA, INT4, INT4)
        .method(Binary.class, "overlayOwnLength", BYTEA, BYTEA, BYTEA, INT4);
    registry.scalar("position").method(Binary.class, "position", INT4, BYTEA, BYTEA);
    registry.scalar("reverse").method(Binary.class, "reverse", BYTEA, BYTEA);
    registry.scalar("bit_count").method(Binary.class, "bitCount", INT8, BYTEA);
    registry.scalar("get_byte").method(Binary.class, "getByte", INT4, BYTEA, INT4);
    registry.scalar("get_bit").method(Binary.class, "getBit", INT4, BYTEA, INT8);
    registry.scalar("set_byte").method(Binary.class, "setByte", BYTEA, BYTEA, INT4, INT4);
    registry.scalar("set_bit").method(Binary.class, "setBit", BYTEA, BYTEA, INT8, INT4);
  }

  private static void digests(FunctionRegistry.Builder registry) {
    registry.scalar("md5").method(Strings.class, "md5", TEXT, BYTEA);
    for (int bits : List.of(224, 256, 384, 512)) {
      registry
          .scalar("sha" + bits)
          .rows(_ -> row -> Binary.digest("SHA-" + bits, row.bytes(0)), BYTEA, BYTEA);
    }
    for (String name : List.of("crc32", "crc32c")) {
      registry
          .scalar(name)
          .rows(_ -> row -> Binary.checksum(row.bytes(0), name.endsWith("c")), INT8, BYTEA);
    }
  }
}
