package dev.gannet.coordinator.parser;

import dev.gannet.coordinator.syntax.Expression;
import dev.gannet.coordinator.syntax.Name;
import dev.gannet.coordinator.syntax.QualifiedName;
import dev.gannet.coordinator.syntax.Statement.Option;
import dev.gannet.coordinator.syntax.Written;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The small phrases that many statements of definition share. */
final class Phrases {
  private final Tokens in;

  Phrases(Tokens in) {
    this.in = in;
  }

  <T> Written<T> written(Supplier<T> parser) {
    int start = in.position();
    T tree = parser.get();
    return new Written<>(tree, in.textFrom(start), start);
  }

  Written<Expression> expression() {
    return written(new ExpressionParser(in)::expression);
  }

  Written<Expression> parenthesizedExpression() {
    in.expect("(");
    Written<Expression> expression = expression();
    in.expect(")");
    return expression;
  }

  boolean ifNotExists() {
    boolean found = in.accept("if", "not");
    if (found) {
      in.expect("exists");
    }
    return found;
  }

  boolean cascade() {
    return !in.accept("restrict") && in.accept("cascade");
  }

  boolean nullsNotDistinct() {
    return !in.accept("nulls", "distinct") && in.accept("nulls", "not", "distinct");
  }

  List<Name> included() {
    return in.accept("include") ? in.parenthesized(in::name) : List.of();
  }

  /** A role's name, or null for the current user. */
  @Nullable Name role() {
    return in.acceptEither("current_user", "current_role") || in.accept("session_user")
        ? null
        : in.name();
  }

  List<Option> withOptions() {
    return in.at("with", "(") && in.accept("with") ? options() : List.of();
  }

  /** Options of the form {@code (name = value, ...)}. */
  List<Option> options() {
    return in.parenthesized(
        () -> {
          QualifiedName name = in.dottedName(in.take(in.peek().isLabel()));
          return new Option(
              name.toString(), in.accept("=") ? in.plainValue() : null, List.of(), name.position());
        });
  }

  void tablespace() {
    if (in.accept("tablespace")) {
      Name name = in.name();
      if (!name.text().equals("pg_default")) {
        throw SqlError.of(
            SqlState.UNDEFINED_OBJECT, "tablespace \"%s\" does not exist", name.text());
      }
    }
  }

  /** A collation changes nothing here, so only its name is checked. */
  boolean collation() {
    boolean found = in.accept("collate");
    if (found) {
      Identifiers.checkCollation(in.relationName());
    }
    return found;
  }
}
