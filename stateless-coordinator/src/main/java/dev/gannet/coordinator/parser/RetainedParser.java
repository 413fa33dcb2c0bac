package dev.gannet.coordinator.parser;

import dev.gannet.coordinator.syntax.Name;
import dev.gannet.coordinator.syntax.ParsedStatement;
import dev.gannet.coordinator.syntax.Query;
import dev.gannet.coordinator.syntax.Retained;
import dev.gannet.coordinator.syntax.Retained.Direction;
import dev.gannet.coordinator.syntax.Retained.Scroll;
import dev.gannet.coordinator.syntax.Statement;
import dev.gannet.coordinator.syntax.TypeName;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** Parses PREPARE, EXECUTE and the statements about cursors. */
final class RetainedParser {
  private static final Set<String> DIRECTIONS =
      Keywords.words("next prior first last absolute relative forward backward");

  private final Tokens in;

  RetainedParser(Tokens in) {
    this.in = in;
  }

  Retained prepare() {
    in.expect("prepare");
    if (in.at("transaction") && in.peek(1).kind() == Token.Kind.STRING) {
      throw in.unsupported("PREPARE TRANSACTION");
    }
    Name name = in.name();
    List<TypeName> types = in.at("(") ? in.parenthesized(new TypeParser(in)::type) : List.of();
    in.expect("as");
    int start = in.position();
    Statement statement = new ChangeParser(in).queryOrChange();
    ParsedStatement parsed =
        new ParsedStatement(statement, start, in.end(), List.copyOf(in.rowLocks()));
    in.rowLocks().clear();
    return new Retained.Prepare(name, types, parsed);
  }

  Retained.Execute execute() {
    in.expect("execute");
    return new Retained.Execute(
        in.name(), in.at("(") ? in.parenthesized(new ExpressionParser(in)::expression) : List.of());
  }

  Retained.Declare declare() {
    in.expect("declare");
    Name name = in.name();
    Set<Scroll> stated = EnumSet.noneOf(Scroll.class);
    while (!in.accept("cursor")) {
      in.refuse("a binary cursor", "binary");
      if (in.accept("no", "scroll")) {
        stated.add(Scroll.NEVER);
      } else if (in.take(in.at("scroll") || in.at("insensitive") || in.at("asensitive"))
          .is("scroll")) {
        stated.add(Scroll.ALWAYS);
      }
    }
    if (stated.size() > 1) {
      throw SqlError.of(
          SqlState.INVALID_CURSOR_DEFINITION, "cannot specify both SCROLL and NO SCROLL");
    }
    boolean hold = !in.accept("without", "hold") && in.accept("with", "hold");
    in.expect("for");
    int start = in.position();
    Query query = new QueryParser(in).query();
    return new Retained.Declare(
        name, stated.stream().findFirst().orElse(Scroll.UNSTATED), hold, query, in.textFrom(start));
  }

  Retained fetch() {
    boolean returnsRows = in.next().is("fetch");
    // Such a word at the very end is the cursor's name.
    boolean last = in.peek(1).kind() == Token.Kind.END || in.peek(1).is(";");
    String word = in.peek().isAny(DIRECTIONS) && !last ? in.next().text() : "forward";
    Direction direction =
        switch (word) {
          case "first", "last", "absolute" -> Direction.ABSOLUTE;
          case "relative" -> Direction.RELATIVE;
          default -> Direction.FORWARD;
        };
    long count =
        switch (word) {
          case "next", "first" -> 1;
          case "prior", "last" -> -1;
          case "absolute", "relative" -> signed();
          case "backward" -> -optionalCount();
          default -> optionalCount();
        };
    in.acceptEither("from", "in");
    return new Retained.Fetch(in.name(), direction, count, returnsRows);
  }

  private long optionalCount() {
    if (in.accept("all")) {
      return Long.MAX_VALUE;
    }
    return in.at(Token.Kind.NUMBER) || in.at("-") || in.at("+") ? signed() : 1;
  }

  private long signed() {
    return !in.accept("+") && in.accept("-") ? -in.integer() : in.integer();
  }

  Retained close() {
    in.expect("close");
    return new Retained.Close(in.accept("all") ? null : in.name());
  }
}
