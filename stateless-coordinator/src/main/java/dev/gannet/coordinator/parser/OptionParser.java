package dev.gannet.coordinator.parser;

import dev.gannet.coordinator.syntax.Name;
import dev.gannet.coordinator.syntax.Statement.Option;
import java.util.List;

/** Parses the options in parentheses that COPY, EXPLAIN and ANALYZE take. */
final class OptionParser {
  private final Tokens in;

  OptionParser(Tokens in) {
    this.in = in;
  }

  static String optionName(Token token) {
    return token.is("analyse") ? "analyze" : token.text();
  }

  List<Option> options() {
    return in.parenthesized(this::option);
  }

  private Option option() {
    Token name = in.take(in.peek().isLabel());
    String value = null;
    List<Name> columns = List.of();
    if (in.at("(")) {
      columns = in.parenthesized(this::listedName);
    } else if (in.at("*") || in.at("default")) {
      value = in.next().text();
    } else if (!in.at(",") && !in.at(")")) {
      value = in.plainValue();
    }
    return new Option(optionName(name), value, columns, name.start());
  }

  private Name listedName() {
    int position = in.position();
    return new Name(in.plainValue(), position);
  }
}
