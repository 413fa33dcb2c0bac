package dev.gannet.coordinator.parser;

import dev.gannet.coordinator.syntax.Change;
import dev.gannet.coordinator.syntax.Expression;
import dev.gannet.coordinator.syntax.FromItem;
import dev.gannet.coordinator.syntax.GroupBy;
import dev.gannet.coordinator.syntax.Name;
import dev.gannet.coordinator.syntax.Query;
import dev.gannet.coordinator.syntax.Query.Cte;
import dev.gannet.coordinator.syntax.Query.Materialization;
import dev.gannet.coordinator.syntax.Query.SortItem;
import dev.gannet.coordinator.syntax.QueryBody;
import dev.gannet.coordinator.syntax.QueryBody.Combination;
import dev.gannet.coordinator.syntax.QueryBody.Select;
import dev.gannet.coordinator.syntax.QueryBody.Target;
import dev.gannet.coordinator.syntax.Window;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Parses queries: WITH, set operations, SELECT, VALUES, ORDER BY and LIMIT. */
final class QueryParser {
  private static final Set<String> AFTER_QUERY =
      Keywords.words(") union intersect except order limit offset fetch for");

  private static final Set<String> AFTER_SELECT_LIST =
      Keywords.words(
          """
          ) ; into from where group having window union intersect except order limit offset fetch
          for with on returning
          """);

  private final Tokens in;
  private final ExpressionParser expressions;

  QueryParser(Tokens in) {
    this.in = in;
    this.expressions = new ExpressionParser(in);
  }

  /**
   * Whether the parenthesis so many tokens ahead holds a query and no more, unlike that of {@code
   * ((SELECT 1) + 2)}. Looking past the inner parentheses decides it without backtracking.
   */
  boolean atQuery(int ahead) {
    if (!in.peek(ahead).is("(")) {
      return false;
    }
    int inner = ahead + 1;
    for (; in.peek(inner).is("("); inner++) {
      // Past the limit either reading fails, and looking further at every level would be slow.
      if (inner - ahead > Tokens.MAX_NESTING || !in.peekPast(inner).isAny(AFTER_QUERY)) {
        return false;
      }
    }
    Token first = in.peek(inner);
    return first.is("select")
        || first.is("with")
        || first.is("table")
        || (first.is("values") && in.peek(inner + 1).is("("));
  }

  Expression.InnerQuery inner() {
    int first = in.index();
    return new Expression.InnerQuery(parenthesized(), in.spellingFrom(first));
  }

  Query parenthesized() {
    in.expect("(");
    Query query = query();
    in.expect(")");
    return query;
  }

  Query query() {
    in.enter();
    int start = in.position();
    Query query = query(with(), start);
    in.leave();
    return query;
  }

  /** The rest of a query that began at {@code start}, whose WITH clause has been read. */
  Query query(List<Cte> with, int start) {
    // As in PostgreSQL, the clauses after a query in parentheses become that query's own.
    Query inner = Query.of(unions());
    if (!with.isEmpty() && !inner.with().isEmpty()) {
      throw multiple("WITH", start);
    }
    if (in.at("order", "by") && !inner.orderBy().isEmpty()) {
      throw multiple("ORDER BY", in.peek(2).start());
    }
    List<SortItem> orderBy = inner.orderBy().isEmpty() ? orderBy() : inner.orderBy();
    new LockParser(in).lockingClauses(inner, with);
    Expression offset = offset();
    boolean fetches = in.at("fetch");
    Expression limit = limit();
    boolean withTies = fetches && limit != null && withTies(limit, orderBy);
    if (offset == null) {
      offset = offset();
    }
    new LockParser(in).lockingClauses(inner, with);
    in.accept("for", "read", "only");
    return new Query(
        with.isEmpty() ? inner.with() : with,
        inner.body(),
        orderBy,
        either("OFFSET", inner.offset(), offset),
        either("LIMIT", inner.limit(), limit),
        withTies || inner.withTies());
  }

  /** The keys of ORDER BY, or none if the clause is not next. */
  List<SortItem> orderBy() {
    if (!in.accept("order")) {
      return List.of();
    }
    in.expect("by");
    return in.list(this::sortItem);
  }

  /** Reads the end of a FETCH clause. */
  private boolean withTies(Expression count, List<SortItem> orderBy) {
    if (in.accept("only")) {
      return false;
    }
    int position = in.position();
    in.expect("with", "ties");
    if (orderBy.isEmpty()) {
      throw Tokens.invalid(position, "WITH TIES cannot be specified without ORDER BY clause");
    } else if (count instanceof Expression.NullLiteral) {
      throw SqlError.of(
          SqlState.INVALID_ROW_COUNT_IN_LIMIT_CLAUSE,
          "row count cannot be null in FETCH FIRST ... WITH TIES clause");
    }
    return true;
  }

  private static @Nullable Expression either(
      String clause, @Nullable Expression inner, @Nullable Expression outer) {
    if (inner != null && outer != null) {
      throw multiple(clause, outer.start());
    }
    return inner != null ? inner : outer;
  }

  private static SqlError multiple(String clause, int position) {
    return Tokens.invalid(position, "multiple " + clause + " clauses not allowed");
  }

  List<Cte> with() {
    if (!in.accept("with")) {
      return List.of();
    }
    boolean recursive = in.peek(1).isName() && in.accept("recursive");
    return in.list(() -> cte(recursive));
  }

  private Cte cte(boolean recursive) {
    Name name = in.name();
    List<Name> columns = in.optionalNames();
    in.expect("as");
    Materialization materialization = Materialization.DEFAULT;
    if (in.accept("materialized")) {
      materialization = Materialization.ALWAYS;
    } else if (in.accept("not", "materialized")) {
      materialization = Materialization.NEVER;
    }
    Query query = new ChangeParser(in).parenthesized();

    // A change is made once, however often its rows are read.
    return new Cte(
        name,
        columns,
        query.body() instanceof Change ? Materialization.DEFAULT : materialization,
        query,
        recursive,
        in.accept("search") ? search() : null,
        in.accept("cycle") ? cycle() : null);
  }

  private Query.Search search() {
    boolean depthFirst = in.take(in.at("depth") || in.at("breadth")).is("depth");
    in.expect("first", "by");
    List<Name> columns = in.list(in::name);
    in.expect("set");
    return new Query.Search(depthFirst, columns, in.name());
  }

  private Query.Cycle cycle() {
    List<Name> columns = in.list(in::name);
    in.expect("set");
    Name mark = in.name();
    Expression marked = new Expression.BooleanLiteral(true, mark.position());
    Expression unmarked = new Expression.BooleanLiteral(false, mark.position());
    if (in.accept("to")) {
      marked = expressions.operand();
      in.expect("default");
      unmarked = expressions.operand();
    }
    in.expect("using");
    return new Query.Cycle(columns, mark, marked, unmarked, in.name());
  }

  private QueryBody unions() {
    QueryBody left = intersections();
    while (in.at("union") || in.at("except")) {
      Combination.Kind kind = Combination.Kind.valueOf(in.next().upperCase());
      boolean all = quantifier();
      List<QueryBody> operands = new ArrayList<>(List.of(left, intersections()));
      while (kind == Combination.Kind.UNION && in.at("union") && in.peek(1).is("all") == all) {
        in.next();
        quantifier();
        operands.add(intersections());
      }
      left = new Combination(kind, all, operands);
    }
    return left;
  }

  private QueryBody intersections() {
    QueryBody left = primary();
    while (in.accept("intersect")) {
      boolean all = quantifier();
      left = new Combination(Combination.Kind.INTERSECT, all, List.of(left, primary()));
    }
    return left;
  }

  /** Reads an optional ALL or DISTINCT, and tells whether it was ALL. */
  private boolean quantifier() {
    return !in.accept("distinct") && in.accept("all");
  }

  private QueryBody primary() {
    if (in.at("(")) {
      Query query = parenthesized();
      return query.isBare() ? query.body() : query;
    } else if (in.accept("values")) {
      return new QueryBody.ValuesList(in.list(() -> in.parenthesized(expressions::expression)));
    } else if (in.at("table")) {
      Target star = new Target(new Expression.Star(List.of(), in.next().start()), null);
      FromItem table = new FromItem.Named(new FromParser(in).table(), null);
      return new Select(false, List.of(star), List.of(table), null, null, null);
    }
    return select();
  }

  private Select select() {
    in.expect("select");

    boolean distinct = !in.accept("all") && in.accept("distinct");
    List<Expression> distinctOn =
        distinct && in.accept("on") ? in.parenthesized(expressions::expression) : List.of();
    boolean noTargets = !distinct && (in.atStatementEnd() || in.peek().isAny(AFTER_SELECT_LIST));
    List<Target> targets = noTargets ? List.of() : in.list(this::target);
    if (in.at("into")) {
      in.noteInto(new CreateParser(in)::into);
    }
    List<FromItem> from = in.accept("from") ? in.list(new FromParser(in)::item) : List.of();
    Expression where = in.accept("where") ? expressions.expression() : null;
    GroupBy groupBy = in.accept("group") ? groupBy() : null;
    Expression having = in.accept("having") ? expressions.expression() : null;
    List<Window.Definition> windows =
        in.accept("window") ? in.list(new WindowParser(in)::definition) : List.of();
    return new Select(distinct, targets, from, where, groupBy, having, distinctOn, windows);
  }

  Target target() {
    if (in.at("*")) {
      return new Target(new Expression.Star(List.of(), in.next().start()), null);
    }
    Expression expression = expressions.beforeLabel();
    boolean labelled =
        in.accept("as") || (in.peek().isLabel() && !in.peek().isAny(Keywords.NEEDS_AS));
    return new Target(expression, labelled ? in.label() : null);
  }

  /** Whether the next word is the last of a select list's entry, and so its label. */
  static boolean atLastWordOfTarget(Tokens in) {
    Token after = in.peek(1);
    return in.at(Token.Kind.WORD)
        && !in.peek().isAny(Keywords.NEEDS_AS)
        && (after.is(",") || after.kind() == Token.Kind.END || after.isAny(AFTER_SELECT_LIST));
  }

  private GroupBy groupBy() {
    in.expect("by");
    return new GroupBy(!in.accept("all") && in.accept("distinct"), in.list(this::groupItem));
  }

  private GroupBy.Item groupItem() {
    int position = in.position();
    if (in.accept("(", ")")) {
      return new GroupBy.Keys(List.of());
    } else if (in.at("rollup", "(") || in.at("cube", "(")) {
      boolean cube = in.next().is("cube");
      List<Expression> keys = in.parenthesized(expressions::expression);
      return cube ? new GroupBy.Cube(keys, position) : new GroupBy.Rollup(keys);
    } else if (!in.accept("grouping", "sets")) {
      return new GroupBy.Keys(List.of(expressions.expression()));
    }
    in.enter();
    GroupBy.Item sets = new GroupBy.Sets(in.parenthesized(this::groupItem));
    in.leave();
    return sets;
  }

  private SortItem sortItem() {
    Expression expression = expressions.expression();
    boolean descending;
    if (in.accept("using")) {
      if (in.at(Token.Kind.OPERATOR) && !in.at("<") && !in.at(">")) {
        throw in.unsupported("ORDER BY USING " + in.peek().text());
      }
      descending = in.take(in.at(Token.Kind.OPERATOR)).is(">");
    } else {
      descending = !in.accept("asc") && in.accept("desc");
    }
    boolean nullsFirst = !in.accept("nulls", "last") && (in.accept("nulls", "first") || descending);
    return new SortItem(expression, descending, nullsFirst);
  }

  private @Nullable Expression offset() {
    if (!in.accept("offset")) {
      return null;
    }
    Expression offset = expressions.expression();
    in.acceptEither("row", "rows");
    return offset;
  }

  private @Nullable Expression limit() {
    int position = in.position();
    if (in.accept("limit")) {
      Expression count =
          in.at("all") ? new Expression.NullLiteral(in.next().start()) : expressions.expression();
      if (in.at(",")) {
        throw Tokens.invalid(position, "LIMIT #,# syntax is not supported")
            .hint("Use separate LIMIT and OFFSET clauses.");
      }
      return count;
    } else if (!in.accept("fetch")) {
      return null;
    }
    in.take(in.at("first") || in.at("next"));
    Expression count =
        in.at("row") || in.at("rows")
            ? new Expression.NumberLiteral("1", position)
            : expressions.operand();
    in.take(in.at("row") || in.at("rows"));

    return count;
  }
}
