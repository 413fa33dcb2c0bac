package dev.gannet.coordinator.parser;

import static java.util.Objects.requireNonNull;

import dev.gannet.coordinator.syntax.AdminStatement;
import dev.gannet.coordinator.syntax.Statement;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Parses the statements about roles, tokens, warehouses and resource queues. */
final class AdminParser {
  private static final Set<String> VERBS = Set.of("create", "alter", "drop");
  private static final Set<String> NOUNS =
      Set.of("role", "user", "group", "token", "warehouse", "resource");
  private static final Set<String> ATTRIBUTES =
      Keywords.words("superuser inherit createrole createdb login replication bypassrls");
  private static final Set<String> OWN_ROLE =
      Set.of("current_user", "current_role", "session_user");

  private final Tokens in;

  AdminParser(Tokens in) {
    this.in = in;
  }

  static boolean isNext(Tokens in) {
    boolean mapping = in.peek(2).is("mapping") && (in.peek(3).is("for") || in.peek(3).is("if"));
    return in.peek().isAny(VERBS) && in.peek(1).isAny(NOUNS) && !mapping;
  }

  AdminStatement statement() {
    String verb = in.next().text();
    String noun = in.next().text();
    return switch (noun) {
      case "token" -> token(verb);
      case "warehouse" -> warehouse(verb);
      case "resource" -> queue(verb);
      default ->
          switch (verb) {
            case "create" -> createRole(noun.equals("user"));
            case "alter" -> alterRole();
            default -> dropRoles();
          };
    };
  }

  private AdminStatement createRole(boolean login) {
    String name = namedRole();
    Map<String, Statement.Option> options = roleOptions();
    options.putIfAbsent(
        "login", new Statement.Option("login", Boolean.toString(login), List.of(), in.position()));
    return new AdminStatement.CreateRole(name, options);
  }

  private AdminStatement alterRole() {
    in.refuse("ALTER ROLE ALL", "all");
    String name = in.peek(1).is("rename") ? namedRole() : role();
    in.refuse("ALTER ROLE ... IN DATABASE", "in", "database");
    if (in.at("add") || in.at("drop")) {
      throw in.unsupported("role membership");
    } else if (in.accept("rename")) {
      in.expect("to");
      return new AdminStatement.RenameRole(requireNonNull(name), namedRole());
    } else if (!in.at("set") && !in.at("reset")) {
      return new AdminStatement.AlterRole(name, roleOptions());
    }
    Statement change = in.at("set") ? new SessionParser(in).set() : new SessionParser(in).reset();
    if (change instanceof Statement.Set set && !set.local()) {
      return new AdminStatement.SetForRole(name, set.name(), set.values());
    } else if (change instanceof Statement.Reset(String setting)) {
      return new AdminStatement.SetForRole(name, setting, List.of());
    } else if (change instanceof Statement.ResetAll) {
      return new AdminStatement.SetForRole(name, null, List.of());
    }
    throw in.syntaxError();
  }

  private AdminStatement dropRoles() {
    boolean ifExists = in.accept("if", "exists");
    return new AdminStatement.DropRoles(in.list(this::namedRole), ifExists);
  }

  private @Nullable String role() {
    if (in.peek().isAny(OWN_ROLE)) {
      in.next();
      return null;
    }
    return namedRole();
  }

  private String namedRole() {
    if (in.peek().isAny(OWN_ROLE)) {
      throw SqlError.of(
              SqlState.RESERVED_NAME,
              "%s cannot be used as a role name here",
              in.peek().upperCase())
          .at(in.position());
    }
    return in.take(in.peek().isLabel() && !in.peek().isAny(Keywords.RESERVED)).text();
  }

  private Map<String, Statement.Option> roleOptions() {
    in.accept("with");
    Map<String, Statement.Option> options = new LinkedHashMap<>();
    while (!in.atStatementEnd()) {
      int position = in.position();
      if (in.at("in") || in.at("role") || in.at("admin") || in.at("user")) {
        throw in.unsupported("role membership");
      } else if (in.accept("connection", "limit")) {
        add(options, "connection limit", (in.accept("-") ? "-" : "") + in.integer(), position);
      } else if (in.accept("password") || in.accept("encrypted", "password")) {
        add(
            options,
            "password",
            in.accept("null") ? null : in.expect(Token.Kind.STRING).text(),
            position);
      } else if (in.accept("valid", "until")) {
        add(options, "valid until", in.expect(Token.Kind.STRING).text(), position);
      } else if (in.accept("resource", "queue")) {
        add(options, "resource queue", in.accept("none") ? null : in.name().text(), position);
      } else {
        attribute(options);
      }
    }
    return options;
  }

  private void attribute(Map<String, Statement.Option> options) {
    in.refuse("UNENCRYPTED PASSWORD", "unencrypted");
    Token word = in.expect(Token.Kind.WORD);
    String name = word.text().replaceFirst("^no", "");
    if (!ATTRIBUTES.contains(name)) {
      throw Tokens.invalid(word.start(), "unrecognized role option \"" + word.text() + "\"");
    }
    add(options, name, Boolean.toString(name.equals(word.text())), word.start());
  }

  private AdminStatement token(String verb) {
    if (verb.equals("drop")) {
      boolean ifExists = in.accept("if", "exists");
      return new AdminStatement.DropToken(in.name().text(), ifExists);
    } else if (verb.equals("alter")) {
      throw in.unsupported("ALTER TOKEN");
    }
    String name = in.name().text();
    if (!in.accept("for")) {
      return new AdminStatement.CreateToken(name, null);
    } else if (in.peek(1).isLabel()) {
      in.acceptEither("role", "user");
    }
    return new AdminStatement.CreateToken(name, role());
  }

  private AdminStatement warehouse(String verb) {
    boolean lenient =
        verb.equals("create") ? in.accept("if", "not", "exists") : in.accept("if", "exists");
    String name = in.accept("default") ? "default" : in.name().text();
    if (verb.equals("drop")) {
      return new AdminStatement.DropWarehouse(name, lenient);
    } else if (verb.equals("create")) {
      boolean any = in.accept("with") || !in.atStatementEnd();
      return new AdminStatement.CreateWarehouse(name, lenient, any ? properties() : Map.of());
    } else if (in.at("suspend") || in.at("resume")) {
      return new AdminStatement.AlterWarehouse(
          name,
          lenient,
          AdminStatement.AlterWarehouse.Action.valueOf(in.next().upperCase()),
          Map.of());
    }
    in.take(in.at("set") || in.at("with"));
    return new AdminStatement.AlterWarehouse(
        name, lenient, AdminStatement.AlterWarehouse.Action.SET, properties());
  }

  private AdminStatement queue(String verb) {
    in.expect("queue");
    if (verb.equals("drop")) {
      boolean ifExists = in.accept("if", "exists");
      return new AdminStatement.DropQueue(in.name().text(), ifExists);
    }
    String name = in.name().text();
    in.expect("with");
    return verb.equals("create")
        ? new AdminStatement.CreateQueue(name, properties())
        : new AdminStatement.AlterQueue(name, properties());
  }

  /** Pairs of a name and a value. The parentheses, equals signs and commas may be left out. */
  private Map<String, Statement.Option> properties() {
    boolean parenthesized = in.accept("(");
    Map<String, Statement.Option> options = new LinkedHashMap<>();
    do {
      int position = in.position();
      String name = in.label();
      in.accept("=");
      String value = in.accept("=-") ? "-" + in.expect(Token.Kind.NUMBER).text() : in.plainValue();
      add(options, name, in.accept("%") ? value + "%" : value, position);
    } while (in.accept(",") || in.peek().isLabel());
    if (parenthesized) {
      in.expect(")");
    }
    return options;
  }

  private static void add(
      Map<String, Statement.Option> options, String name, @Nullable String value, int position) {
    if (options.put(name, new Statement.Option(name, value, List.of(), position)) != null) {
      throw Tokens.invalid(position, "conflicting or redundant options");
    }
  }
}
