package dev.gannet.coordinator.parser;

import dev.gannet.coordinator.syntax.Definition;
import dev.gannet.coordinator.syntax.Expression;
import dev.gannet.coordinator.syntax.FunctionHead;
import dev.gannet.coordinator.syntax.ObjectName;
import dev.gannet.coordinator.syntax.QualifiedName;
import dev.gannet.coordinator.syntax.Query;
import dev.gannet.coordinator.syntax.TypeName;
import dev.gannet.coordinator.syntax.Written;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.metadata.ObjectKind;
import dev.gannet.metadata.UserFunction.Form;
import dev.gannet.metadata.UserFunction.Mode;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Parses CREATE FUNCTION, and the names of functions in other definitions. */
final class FunctionParser {
  private static final Set<String> VOLATILITIES = Set.of("immutable", "stable", "volatile");

  /** The second words of the types that have several. */
  private static final Set<String> TYPE_TAILS =
      Keywords.words(
          "precision varying with without character char year month day hour minute second array");

  private final Tokens in;
  private final Phrases phrases;
  private String volatility = "VOLATILE";
  private boolean strict;
  private @Nullable String language;
  private @Nullable String quoted;

  FunctionParser(Tokens in) {
    this.in = in;
    phrases = new Phrases(in);
  }

  /** From the word after CREATE. */
  Definition create() {
    boolean orReplace = in.accept("or", "replace");
    in.expect("function");
    FunctionHead head = head();
    while (!in.atStatementEnd() && !in.at("return") && !in.at("begin")) {
      option();
    }
    if (language != null && !language.equals("sql")) {
      throw SqlError.unsupported("language \"" + language + "\"");
    } else if (in.atStatementEnd() == (quoted == null)) {
      throw invalid(
          quoted == null ? "no function body specified" : "duplicate function body specified");
    } else if (quoted == null) {
      Form form = in.at("return") ? Form.RETURN : Form.ATOMIC;
      return new Definition.CreateFunction(
          head, orReplace, volatility, strict, form, standardBody());
    } else if (language == null) {
      throw invalid("no language specified");
    }
    return new Definition.CreateFunction(
        head,
        orReplace,
        volatility,
        strict,
        Form.QUOTED,
        new Written<>(Query.selecting(List.of()), quoted, 0));
  }

  private static SqlError invalid(String message) {
    return SqlError.of(SqlState.INVALID_FUNCTION_DEFINITION, "%s", message);
  }

  private FunctionHead head() {
    QualifiedName name = name();
    List<FunctionHead.Argument> arguments = new ArrayList<>(arguments());
    if (in.accept("returns", "table")) {
      arguments.addAll(
          in.parenthesized(
              () ->
                  new FunctionHead.Argument(
                      in.name().text(), Mode.TABLE, new TypeParser(in).type(), null)));
      return new FunctionHead(name, arguments, null, true);
    } else if (in.at("returns", "null") || !in.accept("returns")) {
      return new FunctionHead(name, arguments, null, false);
    }
    boolean set = in.accept("setof");
    return new FunctionHead(name, arguments, new TypeParser(in).type(), set);
  }

  private QualifiedName name() {
    return in.dottedName(in.take(in.peek().isName() || in.peek().isTypeOrFunctionName()));
  }

  /** A function as DROP, ALTER and COMMENT name it. */
  ObjectName objectName() {
    QualifiedName name = name();
    List<TypeName> inputs =
        in.at("(")
            ? arguments().stream()
                .filter(each -> each.mode() != Mode.OUT)
                .map(FunctionHead.Argument::type)
                .toList()
            : null;
    return new ObjectName(ObjectKind.FUNCTION, name, inputs);
  }

  private List<FunctionHead.Argument> arguments() {
    return in.accept("(", ")") ? List.of() : in.parenthesized(this::argument);
  }

  private FunctionHead.Argument argument() {
    Mode mode = mode(Mode.IN);
    Token second = in.peek(1);
    boolean named = second.isLabel() && !second.is("default") && !second.isAny(TYPE_TAILS);
    // In "a character", as not in "national character", the second word begins the type.
    named |= (second.is("char") || second.is("character")) && !in.at("national");
    String name = named ? in.label() : "";
    mode = mode(mode);
    TypeName type = new TypeParser(in).type();
    return new FunctionHead.Argument(
        name, mode, type, in.acceptEither("default", "=") ? phrases.expression() : null);
  }

  private Mode mode(Mode otherwise) {
    in.refuse("a VARIADIC argument of a SQL function", "variadic");
    if (in.accept("in", "out")) {
      return Mode.INOUT;
    }
    return in.at("in") || in.at("out") || in.at("inout")
        ? Mode.valueOf(in.next().upperCase())
        : otherwise;
  }

  private void option() {
    in.refuse("SECURITY DEFINER", "security", "definer");
    in.refuseAny("CREATE FUNCTION ... ", Set.of("set", "support", "transform", "window"));
    if (in.accept("language")) {
      language = in.plainValue().toLowerCase(Locale.ROOT);
    } else if (in.accept("as")) {
      quoted = in.expect(Token.Kind.STRING).text();
    } else if (in.peek().isAny(VOLATILITIES)) {
      volatility = in.next().upperCase();
    } else if (in.accept("strict") || in.accept("returns", "null", "on", "null", "input")) {
      strict = true;
    } else if (in.acceptEither("cost", "rows") || in.accept("parallel")) {
      // These guide PostgreSQL's planner. Here the body is planned as a part of its caller.
      in.plainValue();
    } else if (!in.accept("called", "on", "null", "input")
        && !in.accept("security", "invoker")
        && !in.accept("not", "leakproof")) {
      in.take(in.at("leakproof") || in.at("external"));
    }
  }

  private Written<Query> standardBody() {
    if (in.accept("return")) {
      Written<Expression> value = phrases.expression();
      return new Written<>(Query.selecting(List.of(value.tree())), value.text(), value.start());
    }
    in.expect("begin", "atomic");
    Written<Query> query = phrases.written(new QueryParser(in)::query);
    in.expect(";");
    if (!in.accept("end")) {
      throw in.unsupported("a SQL function of several statements");
    }
    return query;
  }
}
