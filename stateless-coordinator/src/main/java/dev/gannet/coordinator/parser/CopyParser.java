package dev.gannet.coordinator.parser;

import dev.gannet.coordinator.syntax.Name;
import dev.gannet.coordinator.syntax.QualifiedName;
import dev.gannet.coordinator.syntax.Query;
import dev.gannet.coordinator.syntax.Statement;
import dev.gannet.coordinator.syntax.Statement.Option;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Parses COPY, turning its older keyword options into the modern ones. */
final class CopyParser {
  private static final Set<String> STRING_OPTIONS =
      Set.of("delimiter", "null", "quote", "escape", "encoding");

  private final Tokens in;
  private final List<Option> options = new ArrayList<>();

  CopyParser(Tokens in) {
    this.in = in;
  }

  Statement copy() {
    in.expect("copy");
    if (in.at("(")) {
      Query query = new ChangeParser(in).parenthesized();
      in.expect("to");
      return new Statement.CopyTo(query, fileAndOptions(), options);
    }
    if (in.at("binary")) {
      add("format", "binary", in.next().start());
    }
    QualifiedName table = in.relationName();
    List<Name> columns = in.optionalNames();
    if (in.accept("to")) {
      String file = fileAndOptions();
      if (in.at("where")) {
        throw Tokens.invalid(in.position(), "WHERE clause not allowed with COPY TO");
      }
      return new Statement.CopyTo(new Statement.CopyTable(table, columns), file, options);
    }
    in.expect("from");
    String file = fileAndOptions();
    in.refuse("COPY FROM with WHERE", "where");
    return new Statement.CopyFrom(table, columns, file, options);
  }

  private @Nullable String fileAndOptions() {
    in.refuse("COPY with PROGRAM", "program");
    String file = in.acceptEither("stdin", "stdout") ? null : string();
    int position = in.position();
    if (in.accept("using", "delimiters") || in.accept("delimiters")) {
      add("delimiter", string(), position);
    }
    in.accept("with");
    if (in.at("(")) {
      options.addAll(new OptionParser(in).options());
    } else {
      while (!in.atStatementEnd() && !in.at("where")) {
        keywordOption();
      }
    }
    return file;
  }

  private void keywordOption() {
    int position = in.position();
    if (in.at("binary") || in.at("csv")) {
      add("format", in.next().text(), position);
    } else if (in.at("freeze") || in.at("header")) {
      add(in.next().text(), null, position);
    } else if (in.peek().isAny(STRING_OPTIONS)) {
      String name = in.next().text();
      in.accept("as");
      add(name, string(), position);
    } else {
      in.expect("force");
      String name = forced();
      if (in.accept("*")) {
        add(name, "*", position);
      } else {
        options.add(new Option(name, null, in.list(in::name), position));
      }
    }
  }

  private String forced() {
    if (in.accept("quote")) {
      return "force_quote";
    }
    boolean not = in.accept("not");
    in.expect("null");
    return not ? "force_not_null" : "force_null";
  }

  private String string() {
    return in.expect(Token.Kind.STRING).text();
  }

  private void add(String name, @Nullable String value, int position) {
    options.add(new Option(name, value, List.of(), position));
  }
}
