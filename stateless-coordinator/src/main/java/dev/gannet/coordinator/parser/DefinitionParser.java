package dev.gannet.coordinator.parser;

import dev.gannet.coordinator.syntax.Expression;
import dev.gannet.coordinator.syntax.Name;
import dev.gannet.coordinator.syntax.QualifiedName;
import dev.gannet.coordinator.syntax.Query;
import dev.gannet.coordinator.syntax.Statement;
import dev.gannet.coordinator.syntax.Statement.ColumnSpec;
import dev.gannet.coordinator.syntax.Statement.Option;
import dev.gannet.coordinator.syntax.TypeName;
import dev.gannet.coordinator.syntax.Written;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Parses CREATE and DROP. */
final class DefinitionParser {
  private static final Set<String> UNBUILT_OBJECTS =
      Keywords.words(
          """
          access aggregate cast collation constraint conversion default domain event extension
          foreign function global group index language local materialized operator owned policy
          procedural procedure publication recursive role routine rule schema sequence server
          statistics subscription tablespace temp temporary text transform trigger trusted type
          unique unlogged user
          """);

  private static final Set<String> UNBUILT_TABLE_CLAUSES =
      Keywords.words("distributed inherits of on partition tablespace using with without");

  private static final Set<String> UNBUILT_COLUMN_CLAUSES =
      Keywords.words("check collate compression deferrable generated references storage unique");

  private final Tokens in;

  DefinitionParser(Tokens in) {
    this.in = in;
  }

  Statement create() {
    in.expect("create");
    boolean orReplace = in.accept("or", "replace");
    in.refuse("CREATE MATERIALIZED VIEW", "materialized");
    in.refuse("CREATE UNIQUE INDEX", "unique");
    in.refuseAny("CREATE ", UNBUILT_OBJECTS);
    if (orReplace || in.at("view")) {
      return createView(orReplace);
    }
    return in.at("database") ? createDatabase() : createTable();
  }

  private Statement createDatabase() {
    in.expect("database");
    Name name = in.name();
    in.accept("with");
    List<Option> options = new ArrayList<>();
    while (!in.atStatementEnd()) {
      int position = in.position();
      String option = in.accept("connection", "limit") ? "connection_limit" : in.name().text();
      in.accept("=");
      String value = in.accept("default") ? null : in.plainValue();
      options.add(new Option(option, value, List.of(), position));
    }
    return new Statement.CreateDatabase(name, options);
  }

  private Statement createView(boolean orReplace) {
    in.expect("view");
    QualifiedName name = in.relationName();
    List<Name> columns = in.optionalNames();
    in.refuse("CREATE VIEW with options", "with");
    in.expect("as");
    int start = in.position();
    Query query = new QueryParser(in).query();
    in.refuse("WITH CHECK OPTION", "with");
    return new Statement.CreateView(
        name, orReplace, columns, new Written<>(query, in.textFrom(start), start));
  }

  private Statement createTable() {
    in.expect("table");
    boolean ifNotExists = in.accept("if", "not");
    if (ifNotExists) {
      in.expect("exists");
    }
    QualifiedName name = in.relationName();
    boolean onlyNames = in.peek(1).isName() && (in.peek(2).is(",") || in.peek(2).is(")"));
    if (!in.at("(") || onlyNames) {
      return createTableAs(name, ifNotExists);
    }
    List<ColumnSpec> columns =
        in.accept("(", ")") ? List.of() : in.parenthesized(() -> column(name));
    in.refuseAny("CREATE TABLE ... ", UNBUILT_TABLE_CLAUSES);
    return new Statement.CreateTable(name, ifNotExists, columns);
  }

  private Statement createTableAs(QualifiedName name, boolean ifNotExists) {
    List<Name> columns = in.optionalNames();
    in.refuseAny("CREATE TABLE ... ", UNBUILT_TABLE_CLAUSES);
    in.expect("as");
    in.refuse("EXECUTE", "execute");
    Query query = new QueryParser(in).query();
    boolean withData = true;
    if (in.accept("with")) {
      withData = !in.accept("no");
      in.expect("data");
    }
    in.refuse("CREATE TABLE ... DISTRIBUTED", "distributed");
    return new Statement.CreateTableAs(name, ifNotExists, columns, query, withData);
  }

  private ColumnSpec column(QualifiedName table) {
    refuseTableConstraint();
    Name name = in.name();
    TypeName type = new TypeParser(in).type();
    String where = " for column \"" + name.text() + "\" of table \"" + table.name() + "\"";
    Boolean notNull = null;
    Written<Expression> defaultValue = null;
    while (!in.at(",") && !in.at(")")) {
      int position = in.position();
      if (in.accept("constraint")) {
        in.name();
      }
      in.refuse("PRIMARY KEY", "primary");
      in.refuseAny("", UNBUILT_COLUMN_CLAUSES);
      if (in.accept("default")) {
        if (defaultValue != null) {
          throw Tokens.invalid(position, "multiple default values specified" + where);
        }
        int start = in.position();
        Expression expression = new ExpressionParser(in).restricted();
        defaultValue = new Written<>(expression, in.textFrom(start), start);
      } else {
        boolean not = in.accept("not");
        in.expect("null");
        if (notNull != null && notNull != not) {
          throw Tokens.invalid(position, "conflicting NULL/NOT NULL declarations" + where);
        }
        notNull = not;
      }
    }
    return new ColumnSpec(name, type, notNull != null && notNull, defaultValue);
  }

  private void refuseTableConstraint() {
    if (in.at("constraint") && in.peek(1).isName()) {
      throw in.unsupported("a table constraint");
    }
    in.refuse("PRIMARY KEY", "primary", "key");
    in.refuse("FOREIGN KEY", "foreign", "key");
    in.refuse("UNIQUE", "unique");
    in.refuse("CHECK", "check", "(");
    in.refuse("EXCLUDE", "exclude", "(");
    in.refuse("EXCLUDE", "exclude", "using");
    in.refuse("NOT NULL as a table constraint", "not", "null");
    in.refuse("CREATE TABLE ... LIKE", "like");
  }

  Statement drop() {
    in.expect("drop");
    in.refuse("DROP MATERIALIZED VIEW", "materialized");
    in.refuseAny("DROP ", UNBUILT_OBJECTS);
    Token object = in.take(in.at("database") || in.at("table") || in.at("view"));
    boolean ifExists = in.accept("if", "exists");
    if (object.is("database")) {
      Name name = in.name();
      boolean force = in.accept("with") || in.at("(");
      if (force) {
        in.parenthesized(() -> in.take(in.at("force")));
      }
      return new Statement.DropDatabase(name, ifExists, force);
    }
    List<QualifiedName> names = in.list(in::relationName);
    boolean cascade = !in.accept("restrict") && in.accept("cascade");
    Statement.Drop.Kind kind = Statement.Drop.Kind.valueOf(object.upperCase());
    return new Statement.Drop(kind, names, ifExists, cascade);
  }
}
