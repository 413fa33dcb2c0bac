package dev.gannet.coordinator.parser;

import dev.gannet.coordinator.syntax.Expression;
import dev.gannet.coordinator.syntax.FromItem;
import dev.gannet.coordinator.syntax.FromItem.Alias;
import dev.gannet.coordinator.syntax.FromItem.JoinCondition;
import dev.gannet.coordinator.syntax.FromItem.Joined;
import dev.gannet.coordinator.syntax.Name;
import dev.gannet.coordinator.syntax.QualifiedName;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Parses the items of a FROM clause. */
final class FromParser {
  private static final Set<String> JOIN_STARTS =
      Set.of("cross", "natural", "join", "inner", "left", "right", "full");

  private final Tokens in;

  FromParser(Tokens in) {
    this.in = in;
  }

  FromItem item() {
    in.enter();
    FromItem item = primary();
    while (in.peek().isAny(JOIN_STARTS)) {
      item = join(item);
    }
    in.leave();
    return item;
  }

  /** A table's name. No table inherits, so ONLY and a trailing star change nothing. */
  QualifiedName table() {
    boolean only = in.accept("only");
    boolean parenthesized = only && in.accept("(");
    QualifiedName name = in.relationName();
    if (parenthesized) {
      in.expect(")");
    } else if (!only) {
      in.accept("*");
    }
    return name;
  }

  private FromItem join(FromItem left) {
    if (in.accept("cross")) {
      in.expect("join");
      return new Joined(Joined.Kind.INNER, left, primary(), new FromItem.Cross(), null);
    }
    boolean natural = in.accept("natural");
    Joined.Kind kind = Joined.Kind.INNER;
    if (in.at("left") || in.at("right") || in.at("full")) {
      kind = Joined.Kind.valueOf(in.next().upperCase());
      in.accept("outer");
    } else {
      in.accept("inner");
    }
    in.expect("join");
    if (natural) {
      return new Joined(kind, left, primary(), new FromItem.Natural(), null);
    }
    // The right side runs up to this join's condition: a JOIN b JOIN c ON x ON y.
    FromItem right = item();
    return new Joined(kind, left, right, condition(), null);
  }

  private JoinCondition condition() {
    if (in.accept("using")) {
      List<Name> columns = in.parenthesized(in::name);
      return new FromItem.Using(columns, in.accept("as") ? in.name() : null);
    }
    in.expect("on");
    return new FromItem.On(new ExpressionParser(in).expression());
  }

  private FromItem primary() {
    boolean lateral = in.accept("lateral");

    QueryParser queries = new QueryParser(in);
    if (queries.atQuery(0) || (lateral && in.at("("))) {
      return new FromItem.Derived(queries.parenthesized(), lateral, alias());
    } else if (in.accept("(")) {
      if (item() instanceof Joined join && join.alias() == null) {
        in.expect(")");
        return new Joined(join.kind(), join.left(), join.right(), join.condition(), alias());
      }
      throw in.syntaxError();
    } else if (in.at("rows", "from") || atFunction()) {
      return function();
    } else if (lateral) {
      in.name();
      throw in.syntaxError();
    }
    QualifiedName name = table();
    HistoryParser history = new HistoryParser(in);
    Expression asOf = history.asOf();
    return new FromItem.Named(
        name,
        alias(),
        asOf == null ? history.asOf() : asOf,
        in.accept("tablesample") ? sample() : null);
  }

  private FromItem.Sample sample() {
    QualifiedName method = in.relationName();
    List<Expression> arguments = in.parenthesized(new ExpressionParser(in)::expression);
    return new FromItem.Sample(
        method,
        arguments,
        in.accept("repeatable") ? new Phrases(in).parenthesizedExpression().tree() : null);
  }

  private boolean atFunction() {
    if (in.peek().isAny(PrimaryParser.SESSION_KEYWORDS) || in.at("cast", "(")) {
      return true;
    }
    int last = 0;
    while (in.peek(last + 1).is(".")) {
      last += 2;
    }
    return in.peek().isLabel() && !in.peek().isAny(Keywords.RESERVED) && in.peek(last + 1).is("(");
  }

  private FromItem function() {
    List<FromItem.RowsFunction> functions =
        in.accept("rows", "from")
            ? in.parenthesized(
                () ->
                    new FromItem.RowsFunction(call(), in.accept("as") ? definitions() : List.of()))
            : List.of(new FromItem.RowsFunction(call(), List.of()));
    boolean ordinality = in.accept("with", "ordinality");
    int list = in.at("as") ? 1 : 0;
    list += in.peek(list).isName() ? 1 : 0;
    if (list == 0 || !in.peek(list).is("(") || !in.peek(list + 2).isLabel()) {
      return new FromItem.FunctionCall(functions, ordinality, alias());
    } else if (functions.size() > 1 || ordinality || !functions.getFirst().columns().isEmpty()) {
      throw Tokens.invalid(
          in.position(), "a column definition list must follow its function in ROWS FROM() here");
    }
    in.accept("as");
    Alias alias = in.at("(") ? null : new Alias(in.name(), List.of());
    return new FromItem.FunctionCall(
        List.of(new FromItem.RowsFunction(functions.getFirst().call(), definitions())),
        false,
        alias);
  }

  private Expression call() {
    if (!atFunction()) {
      throw in.syntaxError();
    }
    return new PrimaryParser(in).primary();
  }

  private List<FromItem.ColumnDefinition> definitions() {
    return in.parenthesized(
        () -> new FromItem.ColumnDefinition(in.name(), new TypeParser(in).type()));
  }

  private @Nullable Alias alias() {
    return in.accept("as") || in.peek().isName() ? new Alias(in.name(), in.optionalNames()) : null;
  }
}
