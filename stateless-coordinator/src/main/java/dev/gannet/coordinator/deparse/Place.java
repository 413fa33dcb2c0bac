package dev.gannet.coordinator.deparse;

import dev.gannet.coordinator.binder.Namespace;
import dev.gannet.coordinator.binder.Trace;
import dev.gannet.coordinator.deparse.Piece.Shape;
import dev.gannet.coordinator.parser.Identifiers;
import dev.gannet.core.type.SqlType;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Where in a definition something is printed.
 *
 * @param pretty whether to leave out the parentheses that are not needed
 * @param qualifies whether columns go with the names of their tables
 */
record Place(
    Namespace namespace,
    Trace trace,
    boolean pretty,
    Labels labels,
    boolean qualifies,
    int indent) {
  /** The step by which a query is indented. */
  static final int STEP = 8;

  private static final int MAX_INDENT = 40;

  /**
   * Stands for a line break until the end, so that those within literals are left alone. SQL text
   * never holds it.
   */
  private static final String BREAK = "\0";

  static String finished(String text) {
    return text.replaceAll("(?<! ) *+\0", "\n");
  }

  static boolean startsLine(String text) {
    return text.startsWith(BREAK);
  }

  /** A line break, and so much more or less than this place's indentation. */
  String line(int more) {
    return BREAK + " ".repeat(Math.clamp(indent + more, 0, MAX_INDENT));
  }

  Place indented(int more) {
    return new Place(namespace, trace, pretty, labels, qualifies, indent + more);
  }

  Place seeing(Labels inner, boolean qualifying) {
    return new Place(namespace, trace, pretty, inner, qualifying, indent);
  }

  /** An operator's whole text, which only the pretty style leaves without parentheses. */
  Piece enclosed(String text, Shape shape, String symbol) {
    return new Piece(pretty ? text : "(" + text + ")", shape, symbol);
  }

  String operand(Piece piece, Shape parent) {
    return operand(piece, parent, "", false);
  }

  String operand(Piece piece, Shape parent, String symbol, boolean first) {
    return pretty ? piece.within(parent, symbol, first) : piece.text();
  }

  Piece cast(Piece value, SqlType type) {
    return Piece.atom(
        (pretty ? operand(value, Shape.CALL) : "(" + value.text() + ")") + "::" + typeName(type));
  }

  String typeName(SqlType type) {
    if (type.isArray()) {
      return typeName(type.element()) + "[]";
    }
    // A bare "character" would be read as character(1).
    return namespace
        .inDatabase(type.oid())
        .map(namespace::shortest)
        .orElse(type.equals(SqlType.BPCHAR) ? "bpchar" : type.toString());
  }

  /** The stored object that the name at a position denotes, as it is called from here. */
  Optional<String> objectAt(int position) {
    return namespace.catalog().object(trace.object(position)).map(namespace::shortest);
  }

  ExpressionPrinter expressions() {
    return new ExpressionPrinter(this);
  }

  static <T> String list(List<T> items, Function<T, String> text) {
    return items.stream().map(text).collect(Collectors.joining(", "));
  }

  static String names(List<String> names) {
    return list(names, Identifiers::quote);
  }
}
