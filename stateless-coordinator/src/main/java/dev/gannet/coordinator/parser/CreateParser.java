package dev.gannet.coordinator.parser;

import dev.gannet.coordinator.syntax.Definition;
import dev.gannet.coordinator.syntax.Definition.NewRelation;
import dev.gannet.coordinator.syntax.Expression;
import dev.gannet.coordinator.syntax.Name;
import dev.gannet.coordinator.syntax.QualifiedName;
import dev.gannet.coordinator.syntax.Query;
import dev.gannet.coordinator.syntax.Statement.Option;
import dev.gannet.coordinator.syntax.TableElement;
import dev.gannet.coordinator.syntax.TableElement.Copied;
import dev.gannet.coordinator.syntax.Written;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.metadata.Table.Persistence;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Parses the statements that create relations, from the word after CREATE. */
final class CreateParser {
  private static final Set<String> UNBUILT_TABLE_CLAUSES =
      Keywords.words("distributed inherits of partition");

  private final Tokens in;
  private final Phrases phrases;

  CreateParser(Tokens in) {
    this.in = in;
    phrases = new Phrases(in);
  }

  Definition relation() {
    boolean orReplace = in.accept("or", "replace");
    Persistence persistence = persistence();
    DefinitionParser.refuseUnbuilt(in, "CREATE ");
    if (orReplace || in.at("view") || in.at("recursive")) {
      return view(persistence, orReplace);
    } else if (persistence == Persistence.PERMANENT && (in.at("unique") || in.at("index"))) {
      return index();
    }
    boolean materialized =
        persistence == Persistence.PERMANENT && in.accept("materialized", "view");
    boolean sequence = !materialized && in.take(in.at("sequence") || in.at("table")).is("sequence");
    boolean ifNotExists = phrases.ifNotExists();
    NewRelation head = new NewRelation(in.relationName(), persistence, ifNotExists, List.of());
    if (sequence) {
      return new Definition.CreateSequence(head, new SequenceParser(in).all());
    }
    boolean onlyNames = in.peek(1).isName() && (in.peek(2).is(",") || in.peek(2).is(")"));
    if (materialized || !in.at("(") || onlyNames) {
      return tableAs(head, materialized);
    }
    List<TableElement> elements =
        in.accept("(", ")") ? List.of() : in.parenthesized(() -> element(head.name()));
    return new Definition.CreateTable(withClauses(head), elements);
  }

  NewRelation into() {
    in.expect("into");
    Persistence persistence =
        in.peek(1).isName() || in.peek(1).is("table") ? persistence() : Persistence.PERMANENT;
    in.accept("table");
    return new NewRelation(in.relationName(), persistence, false, List.of());
  }

  private Persistence persistence() {
    if (in.acceptEither("global", "local") || in.at("temp") || in.at("temporary")) {
      in.take(in.at("temp") || in.at("temporary"));
      return Persistence.TEMPORARY;
    }
    return in.accept("unlogged") ? Persistence.UNLOGGED : Persistence.PERMANENT;
  }

  private Definition view(Persistence persistence, boolean orReplace) {
    boolean recursive = in.accept("recursive");
    in.expect("view");
    QualifiedName name = in.relationName();
    List<Name> columns = recursive ? in.parenthesized(in::name) : in.optionalNames();
    NewRelation head = new NewRelation(name, persistence, false, phrases.withOptions());
    in.expect("as");
    Written<Query> query = phrases.written(new QueryParser(in)::query);
    in.refuse("WITH CHECK OPTION", "with");
    if (!in.rowLocks().isEmpty()) {
      throw SqlError.unsupported(in.rowLocks().getFirst().clause() + " in a view");
    }
    if (persistence == Persistence.UNLOGGED) {
      throw Tokens.invalid(
          SqlError.NO_POSITION, "views cannot be unlogged because they do not have storage");
    }
    return new Definition.CreateView(
        head, orReplace, columns, recursive ? recursion(name, columns, query) : query);
  }

  /** A recursive view is short for a view of a recursive WITH query. */
  private static Written<Query> recursion(
      QualifiedName view, List<Name> columns, Written<Query> query) {
    String name = Identifiers.quote(view.name());
    String list =
        columns.stream()
            .map(column -> Identifiers.quote(column.text()))
            .collect(Collectors.joining(", "));
    String text =
        "WITH RECURSIVE %s(%s) AS (%s) SELECT %s FROM %s"
            .formatted(name, list, query.text(), list, name);
    return new Written<>(Parser.parseQuery(text), text, 0);
  }

  private Definition tableAs(NewRelation head, boolean materialized) {
    List<Name> columns = in.optionalNames();
    NewRelation table = withClauses(head);
    in.expect("as");
    in.refuse("CREATE TABLE AS EXECUTE", "execute");
    Written<Query> query = phrases.written(new QueryParser(in)::query);
    boolean withData = withData(in);
    in.refuse("CREATE TABLE ... DISTRIBUTED", "distributed");
    return new Definition.CreateTableAs(table, columns, query, withData, materialized);
  }

  static boolean withData(Tokens in) {
    if (!in.accept("with")) {
      return true;
    }
    boolean no = in.accept("no");
    in.expect("data");
    return !no;
  }

  private NewRelation withClauses(NewRelation head) {
    in.refuseAny("CREATE TABLE ... ", UNBUILT_TABLE_CLAUSES);
    if (in.accept("using") && !in.accept("heap")) {
      throw SqlError.of(
          SqlState.UNDEFINED_OBJECT, "access method \"%s\" does not exist", in.name().text());
    }
    List<Option> options = in.accept("without", "oids") ? List.of() : phrases.withOptions();
    Persistence persistence = in.accept("on", "commit") ? onCommit(head) : head.persistence();
    phrases.tablespace();
    in.refuseAny("CREATE TABLE ... ", UNBUILT_TABLE_CLAUSES);
    return new NewRelation(head.name(), persistence, head.ifNotExists(), options);
  }

  private Persistence onCommit(NewRelation head) {
    Token action = in.take(in.at("drop") || in.at("delete") || in.at("preserve"));
    if (!action.is("drop")) {
      in.expect("rows");
    }
    if (head.persistence() != Persistence.TEMPORARY
        && !head.name().qualifiers().contains("pg_temp")) {
      throw SqlError.of(
          SqlState.INVALID_TABLE_DEFINITION, "ON COMMIT can only be used on temporary tables");
    }
    return switch (action.text()) {
      case "drop" -> Persistence.TEMPORARY_DROP;
      case "delete" -> Persistence.TEMPORARY_DELETE_ROWS;
      default -> Persistence.TEMPORARY;
    };
  }

  private TableElement element(QualifiedName table) {
    if (in.accept("like")) {
      return like();
    }
    return ConstraintParser.atTableConstraint(in)
        ? new ConstraintParser(in).ofTable()
        : new ColumnParser(in, table).column();
  }

  private TableElement like() {
    QualifiedName source = in.relationName();
    Set<Copied> including = EnumSet.noneOf(Copied.class);
    while (in.at("including") || in.at("excluding")) {
      boolean include = in.next().is("including");
      List<Copied> named =
          Stream.of(Copied.values())
              .filter(part -> in.at("all") || in.at(part.name().toLowerCase(Locale.ROOT)))
              .toList();
      in.take(!named.isEmpty());
      named.forEach(include ? including::add : including::remove);
    }
    return new TableElement.Like(source, including);
  }

  private Definition index() {
    boolean unique = in.accept("unique");
    in.expect("index");
    boolean concurrently = in.accept("concurrently");
    boolean ifNotExists = phrases.ifNotExists();
    Name name = in.at("on") && !ifNotExists ? null : in.name();
    in.expect("on");
    QualifiedName table = new FromParser(in).table();
    String method = in.accept("using") ? in.name().text() : "btree";
    List<Definition.IndexKey> keys = in.parenthesized(this::indexKey);
    List<Name> included = phrases.included();
    boolean nullsNotDistinct = phrases.nullsNotDistinct();
    phrases.withOptions();
    phrases.tablespace();
    Written<Expression> predicate = in.accept("where") ? phrases.expression() : null;
    return new Definition.CreateIndex(
        name,
        ifNotExists,
        concurrently,
        table,
        method,
        unique,
        nullsNotDistinct,
        keys,
        included,
        predicate);
  }

  private Definition.IndexKey indexKey() {
    Written<Expression> value;
    if (in.at("(")) {
      value = phrases.parenthesizedExpression();
    } else if (in.peek(1).is("(") || in.peek(1).is(".")) {
      value = phrases.written(new PrimaryParser(in)::primary);
    } else {
      int position = in.position();
      value =
          phrases.written(
              () ->
                  new Expression.ColumnName(
                      new QualifiedName(List.of(in.name().text()), position)));
    }
    phrases.collation();
    String operatorClass = in.peek().isName() && !in.at("nulls") ? in.relationName().name() : null;
    boolean descending = !in.accept("asc") && in.accept("desc");
    boolean nullsFirst = !in.accept("nulls", "last") && (in.accept("nulls", "first") || descending);
    return new Definition.IndexKey(value, operatorClass, descending, nullsFirst);
  }
}
