package dev.gannet.coordinator.parser;

import dev.gannet.coordinator.syntax.QualifiedName;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.functions.text.SqlKeywords;
import java.nio.charset.StandardCharsets;
import java.util.Set;

/** Turns names into SQL text, and such text back into names. */
public final class Identifiers {
  public static final int MAX_BYTES = 63;

  private static final Set<String> COLLATIONS =
      Set.of("default", "C", "POSIX", "ucs_basic", "pg_c_utf8", "C.utf8", "C.UTF-8");

  private Identifiers() {}

  /** Refuses the name of a collation that does not order text by code point. */
  public static void checkCollation(QualifiedName collation) {
    if (!COLLATIONS.contains(collation.name())) {
      throw SqlError.of(
              SqlState.UNDEFINED_OBJECT,
              "collation \"%s\" for encoding \"UTF8\" does not exist",
              collation)
          .hint("Gannet orders text by code point, as collation \"C\" does.")
          .at(collation.position());
    }
  }

  /** A name, in double quotes if it would otherwise be read as something else. */
  public static String quote(String name) {
    return SqlKeywords.quote(name);
  }

  /**
   * A name that is cut, at a character's end, so that it and a suffix in ASCII are not too long.
   */
  public static String fitted(String name, String suffix) {
    return clipped(name, MAX_BYTES - suffix.length()) + suffix;
  }

  public static String clipped(String name, int bytes) {
    byte[] text = name.getBytes(StandardCharsets.UTF_8);
    if (text.length <= bytes) {
      return name;
    }
    int end = bytes;
    while ((text[end] & 0xc0) == 0x80) {
      end--;
    }
    return new String(text, 0, end, StandardCharsets.UTF_8);
  }

  /** The length of the dotted name with which some SQL starts. */
  public static int leadingNameLength(String sql) {
    Tokens in = new Tokens(sql);
    in.dottedName(in.next());
    return in.end();
  }

  /** Text as a string literal. */
  public static String literal(String text) {
    return "'" + text.replace("'", "''") + "'";
  }

  /**
   * The dotted name within a string, such as the argument of {@code nextval}, which is at a
   * position.
   */
  public static QualifiedName parse(String text, int position) {
    try {
      Tokens in = new Tokens(text);
      QualifiedName name = in.dottedName(in.take(in.peek().isLabel()));
      in.expect(Token.Kind.END);
      return new QualifiedName(name.parts(), position);
    } catch (SqlError e) {
      throw SqlError.of(SqlState.INVALID_NAME, "invalid name syntax").at(position).causedBy(e);
    }
  }
}
