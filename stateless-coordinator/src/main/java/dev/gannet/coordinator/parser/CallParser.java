package dev.gannet.coordinator.parser;

import dev.gannet.coordinator.syntax.Expression;
import dev.gannet.coordinator.syntax.Expression.Call;
import dev.gannet.coordinator.syntax.Expression.Choice;
import dev.gannet.coordinator.syntax.QualifiedName;
import dev.gannet.coordinator.syntax.Query;
import dev.gannet.coordinator.syntax.TypeName;
import dev.gannet.coordinator.syntax.Window;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.expression.Signature;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Parses function calls, and the functions that standard SQL spells with keywords. */
final class CallParser {
  private static final Set<String> SPECIAL =
      Keywords.words(
          "grouping coalesce nullif greatest least extract substring position trim overlay"
              + " merge_action normalize");

  private static final Set<String> UNBUILT =
      Keywords.words(
          """
          json_arrayagg json_objectagg json_table treat
          xmlconcat
          xmlelement xmlexists xmlforest xmlparse xmlpi xmlroot xmlserialize xmltable
          """);

  private final Tokens in;
  private final ExpressionParser expressions;

  CallParser(Tokens in) {
    this.in = in;
    this.expressions = new ExpressionParser(in);
  }

  static Call builtIn(String name, List<Expression> arguments, int position) {
    QualifiedName qualified = new QualifiedName(List.of("pg_catalog", name), position);
    return new Call(qualified, arguments, false, false, null);
  }

  /** The rest of a call, after its name. */
  Expression call(QualifiedName name) {
    if (Signature.isInternal(name.name())) {
      throw SqlError.unsupported("a function whose name starts with a dollar sign")
          .at(name.position());
    }
    in.expect("(");
    boolean star = in.accept("*");
    boolean distinct = false;
    List<Expression> arguments = List.of();
    List<Query.SortItem> orderBy = List.of();
    if (!star && !in.at(")")) {
      distinct = !in.accept("all") && in.accept("distinct");
      arguments = in.list(this::argument);
      orderBy = new QueryParser(in).orderBy();
    }
    in.expect(")");
    boolean withinGroup = in.at("within", "group");
    if (withinGroup) {
      orderBy = withinGroup(distinct, orderBy);
    }
    Expression filter = null;
    if (in.accept("filter")) {
      in.expect("(", "where");
      filter = expressions.expression();
      in.expect(")");
    }
    Window over = in.accept("over") ? new WindowParser(in).over() : null;
    return new Call(name, arguments, star, distinct, filter, orderBy, withinGroup, over);
  }

  private List<Query.SortItem> withinGroup(boolean distinct, List<Query.SortItem> own) {
    if (distinct || !own.isEmpty()) {
      throw Tokens.invalid(
          in.position(),
          "cannot use "
              + (distinct ? "DISTINCT" : "multiple ORDER BY clauses")
              + " with WITHIN GROUP");
    }
    in.expect("within", "group", "(");
    if (!in.at("order")) {
      throw in.syntaxError();
    }
    List<Query.SortItem> keys = new QueryParser(in).orderBy();
    in.expect(")");
    return keys;
  }

  private Expression argument() {
    int position = in.position();
    if (in.accept("variadic")) {
      return new Expression.Argument(null, expressions.expression(), position);
    } else if (in.peek().isLabel() && (in.peek(1).is("=>") || in.peek(1).is(":="))) {
      String name = in.next().text();
      in.next();
      return new Expression.Argument(name, expressions.expression(), position);
    }
    return expressions.expression();
  }

  private List<Expression> normalizeArguments() {
    Expression text = expressions.expression();
    return in.accept(",") ? List.of(text, normalForm()) : List.of(text);
  }

  Expression normalForm() {
    Token form = in.take(in.peek().isAny(Set.of("nfc", "nfd", "nfkc", "nfkd")));
    return new Expression.StringLiteral(form.upperCase(), form.start());
  }

  boolean atSpecial() {
    return (in.peek(1).is("(")
            && (in.peek().isAny(SPECIAL)
                || in.peek().isAny(UNBUILT)
                || in.peek().isAny(JsonCallParser.NAMES)))
        || in.at("collation", "for");
  }

  Expression special() {
    in.refuseAny("", UNBUILT);
    in.refuse("COLLATION FOR", "collation");
    Token name = in.next();
    in.expect("(");
    if (name.isAny(JsonCallParser.NAMES)) {
      return new JsonCallParser(in, name.start()).call(name.text());
    }
    Expression call =
        switch (name.text()) {
          case "merge_action" -> builtIn("merge_action", List.of(), name.start());
          case "extract" -> builtIn("extract", extractArguments(), name.start());
          case "position" -> builtIn("position", positionArguments(), name.start());
          case "substring" -> builtIn("substring", substringArguments(), name.start());
          case "overlay" -> builtIn("overlay", overlayArguments(), name.start());
          case "trim" -> builtIn(trimFunction(), trimArguments(), name.start());
          case "grouping" -> builtIn("grouping", in.list(expressions::expression), name.start());
          case "normalize" -> builtIn("normalize", normalizeArguments(), name.start());
          case "nullif" -> new Choice(Choice.Kind.NULLIF, pair(), name.start());
          default ->
              new Choice(
                  Choice.Kind.valueOf(name.upperCase()),
                  in.list(expressions::expression),
                  name.start());
        };
    in.expect(")");
    return call;
  }

  private List<Expression> pair() {
    return List.of(expressions.expression(), after(","));
  }

  private Expression after(String keyword) {
    in.expect(keyword);
    return expressions.expression();
  }

  private List<Expression> extractArguments() {
    Token field = in.take(in.at(Token.Kind.STRING) || in.peek().isName());
    return List.of(new Expression.StringLiteral(field.text(), field.start()), after("from"));
  }

  private List<Expression> positionArguments() {
    Expression sought = expressions.restricted();
    in.expect("in");
    return List.of(expressions.restricted(), sought);
  }

  private List<Expression> substringArguments() {
    Expression text = expressions.expression();
    if (in.at("similar")) {
      return List.of(text, after("similar"), after("escape"));
    } else if (in.at("from")) {
      Expression from = after("from");
      return in.at("for") ? List.of(text, from, after("for")) : List.of(text, from);
    } else if (!in.at("for")) {
      return plainArguments(text);
    }
    Expression count = after("for");
    if (in.at("from")) {
      return List.of(text, after("from"), count);
    }
    int position = count.start();
    TypeName integer = TypeParser.builtIn("int4", List.of(), position);
    return List.of(
        text,
        new Expression.NumberLiteral("1", position),
        new Expression.TypeCast(count, integer, position));
  }

  private List<Expression> overlayArguments() {
    Expression text = expressions.expression();
    if (!in.at("placing")) {
      return plainArguments(text);
    }
    List<Expression> arguments = new ArrayList<>(List.of(text, after("placing"), after("from")));
    if (in.at("for")) {
      arguments.add(after("for"));
    }
    return arguments;
  }

  private String trimFunction() {
    if (in.accept("leading")) {
      return "ltrim";
    } else if (in.accept("trailing")) {
      return "rtrim";
    }
    in.accept("both");
    return "btrim";
  }

  private List<Expression> trimArguments() {
    if (in.accept("from")) {
      return in.list(expressions::expression);
    }
    Expression first = expressions.expression();
    if (!in.accept("from")) {
      return plainArguments(first);
    }
    List<Expression> arguments = in.list(expressions::expression);
    arguments.add(first);
    return arguments;
  }

  private List<Expression> plainArguments(Expression first) {
    List<Expression> arguments = new ArrayList<>(List.of(first));
    while (in.accept(",")) {
      arguments.add(argument());
    }
    return arguments;
  }
}
