package dev.gannet.coordinator.parser;

import dev.gannet.coordinator.syntax.Change;
import dev.gannet.coordinator.syntax.Expression;
import dev.gannet.coordinator.syntax.FromItem;
import dev.gannet.coordinator.syntax.Name;
import dev.gannet.coordinator.syntax.QualifiedName;
import dev.gannet.coordinator.syntax.Query;
import dev.gannet.coordinator.syntax.QueryBody;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Parses INSERT, UPDATE, DELETE and MERGE. */
final class ChangeParser {
  private static final Set<String> KEYWORDS = Set.of("insert", "update", "delete", "merge");

  private final Tokens in;
  private final ExpressionParser expressions;

  ChangeParser(Tokens in) {
    this.in = in;
    expressions = new ExpressionParser(in);
  }

  /** A query or a change, either of which may begin with WITH. */
  Query queryOrChange() {
    in.enter();
    QueryParser queries = new QueryParser(in);
    int start = in.position();
    List<Query.Cte> with = queries.with();
    Query query =
        in.peek().isAny(KEYWORDS)
            ? new Query(with, change(), List.of(), null, null)
            : queries.query(with, start);
    in.leave();
    return query;
  }

  Query parenthesized() {
    in.expect("(");
    Query query = queryOrChange();
    in.expect(")");
    return query;
  }

  private Change change() {
    return switch (in.next().text()) {
      case "insert" -> insert();
      case "update" ->
          new Change.Update(subject(), set(), items("from"), rowCondition(), returning());
      case "delete" -> {
        in.expect("from");
        yield new Change.Delete(subject(), items("using"), rowCondition(), returning());
      }
      default -> merge();
    };
  }

  private Change insert() {
    in.expect("into");
    Change.Subject subject =
        new Change.Subject(in.relationName(), in.accept("as") ? in.name() : null);
    Change.Add rows = add(new QueryParser(in)::query);
    return new Change.Insert(subject, rows, in.accept("on") ? onConflict() : null, returning());
  }

  private Change.Add add(Supplier<Query> source) {
    List<Name> columns =
        in.at("(") && !new QueryParser(in).atQuery(0) ? in.optionalNames() : List.of();
    Change.Overriding overriding = Change.Overriding.NONE;
    if (in.accept("overriding")) {
      overriding = Change.Overriding.valueOf(in.take(in.at("system") || in.at("user")).upperCase());
      in.expect("value");
    } else if (columns.isEmpty() && in.accept("default", "values")) {
      return new Change.Add(columns, overriding, null);
    }
    return new Change.Add(columns, overriding, source.get());
  }

  private Change.OnConflict onConflict() {
    int position = in.position();
    in.expect("conflict");
    List<Expression> keys = in.at("(") ? in.parenthesized(this::conflictKey) : List.of();
    Expression predicate = keys.isEmpty() ? null : where();
    Name constraint = keys.isEmpty() && in.accept("on", "constraint") ? in.name() : null;
    in.expect("do");
    if (in.accept("nothing")) {
      return new Change.OnConflict(keys, predicate, constraint, null, null);
    }
    in.expect("update");
    if (keys.isEmpty() && constraint == null) {
      throw Tokens.invalid(
              position, "ON CONFLICT DO UPDATE requires inference specification or constraint name")
          .hint("For example, ON CONFLICT (column_name).");
    }
    return new Change.OnConflict(keys, predicate, constraint, set(), where());
  }

  /** Every collation and operator class tells the same values apart, so they choose nothing. */
  private Expression conflictKey() {
    Expression key = new PrimaryParser(in).primary();
    if (in.accept("collate")) {
      in.relationName();
    }
    if (in.peek().isName() && !in.at("nulls")) {
      in.relationName();
    }
    if (in.at("asc") || in.at("desc") || in.at("nulls")) {
      throw SqlError.of(
              SqlState.INVALID_COLUMN_REFERENCE,
              "%s is not allowed in ON CONFLICT clause",
              in.at("nulls") ? "NULLS FIRST/LAST" : "ASC/DESC")
          .at(key.start());
    }
    return key;
  }

  private Change merge() {
    in.expect("into");
    Change.Subject subject = subject();
    in.expect("using");
    FromItem source = new FromParser(in).item();
    in.expect("on");
    Expression on = expressions.expression();
    List<Change.When> whens = new ArrayList<>();
    do {
      whens.add(when());
    } while (in.at("when"));
    return new Change.Merge(subject, source, on, whens, returning());
  }

  private Change.When when() {
    in.expect("when");
    Change.Match match = in.accept("not") ? Change.Match.SOURCE_ONLY : Change.Match.BOTH;
    in.expect("matched");
    if (match != Change.Match.BOTH && !in.accept("by", "target") && in.accept("by")) {
      in.expect("source");
      match = Change.Match.TARGET_ONLY;
    }
    Expression condition = in.accept("and") ? expressions.expression() : null;
    in.expect("then");
    return new Change.When(match, condition, step(match));
  }

  private Change.Step step(Change.Match match) {
    if (in.accept("do")) {
      in.expect("nothing");
      return new Change.Nothing();
    } else if (match == Change.Match.SOURCE_ONLY) {
      in.expect("insert");
      return add(
          () -> {
            in.expect("values");
            return Query.of(
                new QueryBody.ValuesList(List.of(in.parenthesized(expressions::expression))));
          });
    } else if (in.accept("delete")) {
      return new Change.Remove();
    }
    in.expect("update");
    return set();
  }

  /** As in PostgreSQL, a bare SET is never an alias. */
  private Change.Subject subject() {
    QualifiedName table = new FromParser(in).table();
    boolean aliased = in.accept("as") || (in.peek().isName() && !in.at("set"));
    return new Change.Subject(table, aliased ? in.name() : null);
  }

  private Change.Alter set() {
    in.expect("set");
    return new Change.Alter(in.list(this::assignment));
  }

  private Change.Assignment assignment() {
    boolean isList = in.at("(");
    List<Name> columns = isList ? in.optionalNames() : List.of(in.name());
    in.refuse("assigning to an element", "[");
    boolean isPartial = false;
    while (!isList && in.accept(".")) {
      in.label();
      isPartial = true;
    }
    in.expect("=");
    return new Change.Assignment(columns, isList, isPartial, expressions.expression());
  }

  private List<FromItem> items(String keyword) {
    return in.accept(keyword) ? in.list(new FromParser(in)::item) : List.of();
  }

  private @Nullable Expression rowCondition() {
    in.refuse("WHERE CURRENT OF", "where", "current", "of");
    return where();
  }

  private @Nullable Expression where() {
    return in.accept("where") ? expressions.expression() : null;
  }

  private Change.@Nullable Returning returning() {
    if (!in.accept("returning")) {
      return null;
    }
    Map<String, Name> aliases = new HashMap<>();
    if (in.accept("with")) {
      in.parenthesized(() -> rowAlias(aliases));
    }
    return new Change.Returning(
        in.list(new QueryParser(in)::target), aliases.get("old"), aliases.get("new"));
  }

  private Name rowAlias(Map<String, Name> aliases) {
    Token row = in.take(in.at("old") || in.at("new"));
    in.expect("as");
    Name alias = in.name();
    if (aliases.put(row.text(), alias) != null) {
      throw Tokens.invalid(row.start(), row.upperCase() + " cannot be specified multiple times");
    }
    return alias;
  }
}
