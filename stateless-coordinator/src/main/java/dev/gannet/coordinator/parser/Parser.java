package dev.gannet.coordinator.parser;

import dev.gannet.coordinator.syntax.Definition;
import dev.gannet.coordinator.syntax.Expression;
import dev.gannet.coordinator.syntax.HistoryStatement;
import dev.gannet.coordinator.syntax.ParsedStatement;
import dev.gannet.coordinator.syntax.Query;
import dev.gannet.coordinator.syntax.Statement;
import dev.gannet.coordinator.syntax.Statement.Option;
import dev.gannet.coordinator.syntax.TypeName;
import dev.gannet.coordinator.syntax.Written;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Parses SQL text. */
public final class Parser {
  private static final Set<String> UNBUILT_STATEMENTS =
      Keywords.words(
          """
          call checkpoint cluster do grant import listen load notify reassign reindex revoke security unlisten
          """);

  private final Tokens in;

  private Parser(Tokens in) {
    this.in = in;
  }

  /** The statements of a text, without the empty ones. */
  public static List<ParsedStatement> parse(String sql) {
    Tokens in = new Tokens(sql);
    List<ParsedStatement> statements = new ArrayList<>();
    while (!in.at(Token.Kind.END)) {
      if (!in.accept(";")) {
        int start = in.position();
        Statement statement = new Parser(in).statement();
        statements.add(new ParsedStatement(statement, start, in.end(), List.copyOf(in.rowLocks())));
        in.rowLocks().clear();
        in.take(in.atStatementEnd());
      }
    }
    return statements;
  }

  /** The stored text of a view. */
  public static Query parseQuery(String sql) {
    Tokens in = new Tokens(sql);
    Query query = new QueryParser(in).query();
    in.expect(Token.Kind.END);
    return query;
  }

  /** The stored text of a column's default. */
  public static Expression parseExpression(String sql) {
    Tokens in = new Tokens(sql);
    Expression expression = new ExpressionParser(in).expression();
    in.expect(Token.Kind.END);
    return expression;
  }

  /** The name of a type, as a value of {@code regtype} spells it. */
  public static TypeName parseType(String text) {
    Tokens in = new Tokens(text);
    TypeName type = new TypeParser(in).type();
    in.expect(Token.Kind.END);
    return type;
  }

  /** Any number of types' names, between commas. */
  public static List<TypeName> parseTypes(String text) {
    Tokens in = new Tokens(text);
    List<TypeName> types = in.at(Token.Kind.END) ? List.of() : in.list(new TypeParser(in)::type);
    in.expect(Token.Kind.END);
    return types;
  }

  private Statement statement() {
    if (AdminParser.isNext(in)) {
      return new AdminParser(in).statement();
    }
    in.refuseAny("", UNBUILT_STATEMENTS);
    HistoryParser history = new HistoryParser(in);
    if (history.atClone()) {
      return history.cloneStatement();
    }
    SessionParser session = new SessionParser(in);
    return switch (in.at(Token.Kind.WORD) ? in.peek().text() : "") {
      case "create", "alter", "drop", "comment", "truncate", "refresh" ->
          new DefinitionParser(in).definition();
      case "copy" -> new CopyParser(in).copy();
      case "explain" -> explain();
      case "prepare" -> new RetainedParser(in).prepare();
      case "execute" -> new RetainedParser(in).execute();
      case "declare" -> new RetainedParser(in).declare();
      case "fetch", "move" -> new RetainedParser(in).fetch();
      case "close" -> new RetainedParser(in).close();
      case "analyze", "analyse" -> analyze();
      case "vacuum" -> vacuum();
      case "restore" -> history.restore();
      case "undrop" -> history.undrop();
      case "set" -> session.set();
      case "reset" -> session.reset();
      case "show" -> session.show();
      case "begin", "start" -> session.begin();
      case "commit", "end", "rollback", "abort" -> session.finish();
      case "savepoint" -> session.savepoint();
      case "release" -> session.release();
      case "lock" -> new LockParser(in).lock();
      case "deallocate" -> session.deallocate();
      case "discard" -> session.discard();
      default -> queryOrChange();
    };
  }

  /** A SELECT with INTO is a CREATE TABLE AS. */
  private Statement queryOrChange() {
    in.allowInto();
    Written<Query> query = new Phrases(in).written(new ChangeParser(in)::queryOrChange);
    Definition.NewRelation table = in.takeInto();
    return table == null
        ? query.tree()
        : new Definition.CreateTableAs(table, List.of(), query, true, false);
  }

  private Statement explain() {
    in.expect("explain");
    List<Option> options = new ArrayList<>();
    if (in.at("(") && !new QueryParser(in).atQuery(0)) {
      options.addAll(new OptionParser(in).options());
    } else {
      flag("analyze", options);
      flag("verbose", options);
    }
    in.refuse("EXPLAIN REFRESH", "refresh");
    if (in.at("execute") || in.at("declare")) {
      RetainedParser retained = new RetainedParser(in);
      return new Statement.Explain(
          in.at("execute") ? retained.execute() : retained.declare().query(), options);
    }
    Statement statement = in.at("create") ? new DefinitionParser(in).definition() : queryOrChange();
    if (statement instanceof Query || statement instanceof Definition.CreateTableAs) {

      return new Statement.Explain(statement, options);
    }
    throw in.syntaxError();
  }

  private Statement analyze() {
    List<Option> options = maintenanceOptions("verbose");
    return new Statement.Analyze(maintenanceTargets(), options);
  }

  private Statement vacuum() {
    List<Option> options = maintenanceOptions("full", "freeze", "verbose", "analyze");
    return new HistoryStatement.Vacuum(maintenanceTargets(), options);
  }

  /** Those in parentheses, or else the older keywords in their fixed order. */
  private List<Option> maintenanceOptions(String... keywords) {
    in.next();
    List<Option> options = new ArrayList<>();
    if (in.at("(")) {
      options.addAll(new OptionParser(in).options());
    } else {
      Stream.of(keywords).forEach(keyword -> flag(keyword, options));
    }
    return options;
  }

  private List<Statement.AnalyzeTarget> maintenanceTargets() {
    return in.atStatementEnd()
        ? List.of()
        : in.list(
            () -> new Statement.AnalyzeTarget(new FromParser(in).table(), in.optionalNames()));
  }

  private void flag(String name, List<Option> options) {
    if (OptionParser.optionName(in.peek()).equals(name) && in.at(Token.Kind.WORD)) {
      options.add(new Option(name, null, List.of(), in.next().start()));
    }
  }
}
