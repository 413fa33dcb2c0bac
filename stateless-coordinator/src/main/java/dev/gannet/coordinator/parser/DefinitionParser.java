package dev.gannet.coordinator.parser;

import dev.gannet.coordinator.syntax.Alteration;
import dev.gannet.coordinator.syntax.Definition;
import dev.gannet.coordinator.syntax.Name;
import dev.gannet.coordinator.syntax.ObjectName;
import dev.gannet.coordinator.syntax.QualifiedName;
import dev.gannet.coordinator.syntax.Statement;
import dev.gannet.coordinator.syntax.Statement.Option;
import dev.gannet.core.error.SqlError;
import dev.gannet.metadata.NameSpace;
import dev.gannet.metadata.ObjectKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Parses CREATE, ALTER, DROP, COMMENT, TRUNCATE and REFRESH. */
final class DefinitionParser {
  private static final Set<String> UNBUILT_OBJECTS =
      Keywords.words(
          """
          access aggregate cast collation constraint conversion default event extension
          foreign language large operator owned policy procedural procedure publication
          routine rule server statistics subscription system tablespace text transform trigger
          trusted
          """);

  private static final List<ObjectKind> KINDS =
      List.of(
          ObjectKind.DATABASE,
          ObjectKind.SCHEMA,
          ObjectKind.TABLE,
          ObjectKind.VIEW,
          ObjectKind.MATERIALIZED_VIEW,
          ObjectKind.SEQUENCE,
          ObjectKind.TYPE,
          ObjectKind.DOMAIN,
          ObjectKind.FUNCTION,
          ObjectKind.INDEX);

  private final Tokens in;
  private final Phrases phrases;

  DefinitionParser(Tokens in) {
    this.in = in;
    phrases = new Phrases(in);
  }

  static void refuseUnbuilt(Tokens in, String verb) {
    in.refuseAny(verb, UNBUILT_OBJECTS);
  }

  Definition definition() {
    return switch (in.next().text()) {
      case "create" -> create();
      case "alter" -> alter();
      case "drop" -> drop();
      case "comment" -> comment();
      case "truncate" -> truncate();
      default -> refresh();
    };
  }

  private Definition create() {
    if (in.at("function") || in.at("or", "replace", "function")) {
      return new FunctionParser(in).create();
    }
    if (in.accept("database")) {
      return new Definition.CreateDatabase(in.name(), databaseOptions());
    }
    if (in.accept("type")) {
      return new TypeDefinitionParser(in).type();
    } else if (in.accept("domain")) {
      return new TypeDefinitionParser(in).domain();
    }
    return in.accept("schema") ? createSchema() : new CreateParser(in).relation();
  }

  private List<Option> databaseOptions() {
    in.accept("with");
    List<Option> options = new ArrayList<>();
    while (!in.atStatementEnd()) {
      int position = in.position();
      String option = in.accept("connection", "limit") ? "connection_limit" : in.name().text();
      in.accept("=");
      String value = in.accept("default") ? null : in.plainValue();
      options.add(new Option(option, value, List.of(), position));
    }
    return options;
  }

  private Definition createSchema() {
    boolean ifNotExists = phrases.ifNotExists();
    Name name = in.at("authorization") ? null : in.name();
    Name owner = in.accept("authorization") ? phrases.role() : null;
    if (ifNotExists) {
      in.refuse("CREATE SCHEMA IF NOT EXISTS with schema elements", "create");
    }
    List<Definition> elements = new ArrayList<>();
    while (in.accept("create")) {
      elements.add(new CreateParser(in).relation());
      if (elements.getLast() instanceof Definition.CreateTableAs) {
        throw in.syntaxError();
      }
    }
    return new Definition.CreateSchema(name, owner, ifNotExists, elements);
  }

  private ObjectKind kind(String verb) {
    for (ObjectKind kind : KINDS) {
      if (in.accept(kind.toString().split(" ", -1))) {
        return kind;
      }
    }
    refuseUnbuilt(in, verb);
    throw in.syntaxError();
  }

  private ObjectName name(ObjectKind kind) {
    if (kind == ObjectKind.FUNCTION) {
      return new FunctionParser(in).objectName();
    }
    if (kind == ObjectKind.DATABASE || kind == ObjectKind.SCHEMA) {
      Name name = in.name();
      return new ObjectName(kind, new QualifiedName(List.of(name.text()), name.position()));
    }
    return new ObjectName(kind, in.relationName());
  }

  private Definition alter() {
    ObjectKind kind = kind("ALTER ");
    if (kind == ObjectKind.DATABASE) {
      return new Definition.AlterDatabase(in.name(), databaseChange());
    }
    boolean ifExists = kind.nameSpace() == NameSpace.RELATION && in.accept("if", "exists");
    ObjectName object =
        kind == ObjectKind.TABLE ? new ObjectName(kind, new FromParser(in).table()) : name(kind);
    return new Definition.Alter(object, ifExists, new AlterParser(in, object).changes());
  }

  private Alteration.OfDatabase databaseChange() {
    in.refuse("SET TABLESPACE", "set", "tablespace");
    if (in.accept("rename", "to")) {
      return new Alteration.RenameTo(in.name());
    } else if (in.accept("owner", "to")) {
      return new Alteration.OwnerTo(phrases.role());
    } else if (!in.at("set") && !in.at("reset")) {
      return new Alteration.WithOptions(databaseOptions());
    }
    Statement setting = in.at("set") ? new SessionParser(in).set() : new SessionParser(in).reset();
    return switch (setting) {
      case Statement.Set set -> new Alteration.SetSetting(set.name(), set.values());
      case Statement.Reset reset -> new Alteration.SetSetting(reset.name(), List.of());
      case Statement.ResetAll _ -> new Alteration.SetSetting(null, List.of());
      default -> throw in.unsupported("this form of ALTER DATABASE SET");
    };
  }

  private Definition drop() {
    ObjectKind kind = kind("DROP ");
    if (kind == ObjectKind.INDEX) {
      in.accept("concurrently");
    }
    boolean ifExists = in.accept("if", "exists");
    if (kind != ObjectKind.DATABASE) {
      return new Definition.Drop(in.list(() -> name(kind)), ifExists, phrases.cascade());
    }
    Name name = in.name();
    boolean force = in.accept("with") || in.at("(");
    if (force) {
      in.parenthesized(() -> in.take(in.at("force")));
    }
    return new Definition.DropDatabase(name, ifExists, force);
  }

  private Definition comment() {
    in.expect("on");
    Name column = null;
    Name constraint = null;
    ObjectName object;
    if (in.accept("column")) {
      QualifiedName name = in.dottedName(in.take(in.peek().isName()));
      if (name.qualifiers().isEmpty()) {
        throw Tokens.invalid(SqlError.NO_POSITION, "column name must be qualified");
      }
      column = new Name(name.name(), SqlError.NO_POSITION);
      object =
          new ObjectName(ObjectKind.TABLE, new QualifiedName(name.qualifiers(), name.position()));
    } else if (in.accept("constraint")) {
      constraint = in.name();
      in.expect("on");
      object = name(in.accept("domain") ? ObjectKind.DOMAIN : ObjectKind.TABLE);
    } else {
      object = name(kind("COMMENT ON "));
    }
    in.expect("is");
    return new Definition.CommentOn(
        object, column, constraint, in.accept("null") ? null : in.expect(Token.Kind.STRING).text());
  }

  private Definition truncate() {
    in.accept("table");
    List<QualifiedName> tables = in.list(new FromParser(in)::table);
    boolean restart = !in.accept("continue", "identity") && in.accept("restart", "identity");
    return new Definition.Truncate(tables, restart, phrases.cascade());
  }

  private Definition refresh() {
    in.expect("materialized", "view");
    boolean concurrently = in.accept("concurrently");
    return new Definition.Refresh(in.relationName(), concurrently, CreateParser.withData(in));
  }
}
