package dev.gannet.coordinator.parser;

import dev.gannet.coordinator.syntax.FromItem;
import dev.gannet.coordinator.syntax.QualifiedName;
import dev.gannet.coordinator.syntax.Query;
import dev.gannet.coordinator.syntax.QueryBody;
import dev.gannet.coordinator.syntax.RowLock;
import dev.gannet.coordinator.syntax.Statement;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.metadata.LockMode;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Parses LOCK, and the locking clauses of queries. */
final class LockParser {
  private static final Set<String> STRENGTHS = Set.of("update", "share", "no", "key");

  private final Tokens in;

  LockParser(Tokens in) {
    this.in = in;
  }

  Statement lock() {
    in.expect("lock");
    in.accept("table");
    List<QualifiedName> tables = in.list(new FromParser(in)::table);
    LockMode mode = LockMode.ACCESS_EXCLUSIVE;
    if (in.accept("in")) {
      mode = mode();
      in.expect("mode");
    }
    return new Statement.Lock(tables, mode, in.accept("nowait"));
  }

  private LockMode mode() {
    if (in.accept("access")) {
      return shareOr(LockMode.ACCESS_SHARE, LockMode.ACCESS_EXCLUSIVE);
    } else if (in.accept("row")) {
      return shareOr(LockMode.ROW_SHARE, LockMode.ROW_EXCLUSIVE);
    } else if (in.accept("share", "update")) {
      in.expect("exclusive");
      return LockMode.SHARE_UPDATE_EXCLUSIVE;
    } else if (in.accept("share", "row")) {
      in.expect("exclusive");
      return LockMode.SHARE_ROW_EXCLUSIVE;
    }
    return shareOr(LockMode.SHARE, LockMode.EXCLUSIVE);
  }

  private LockMode shareOr(LockMode share, LockMode exclusive) {
    return in.take(in.at("share") || in.at("exclusive")).is("share") ? share : exclusive;
  }

  /** Reads any FOR UPDATE and the like after a query's body, and notes them with the tokens. */
  void lockingClauses(QueryBody body, List<Query.Cte> with) {
    while (in.at("for") && in.peek(1).isAny(STRENGTHS)) {
      in.next();
      String clause = strength();
      List<QualifiedName> only = in.accept("of") ? in.list(in::relationName) : List.of();
      boolean noWait = in.accept("nowait");
      if (!noWait) {
        in.accept("skip", "locked");
      }
      List<FromItem> items = lockable(body, clause).toList();
      List<FromItem> chosen =
          only.isEmpty() ? items : only.stream().map(name -> named(name, items, clause)).toList();
      chosen.stream()
          .flatMap(item -> relations(item, clause))
          .filter(
              name ->
                  !name.qualifiers().isEmpty()
                      || with.stream().noneMatch(cte -> cte.name().text().equals(name.name())))
          .forEach(
              name ->
                  in.rowLocks().add(new RowLock(clause, clause.endsWith("UPDATE"), name, noWait)));
    }
  }

  private String strength() {
    if (in.accept("no")) {
      in.expect("key", "update");
      return "FOR NO KEY UPDATE";
    } else if (in.accept("key")) {
      in.expect("share");
      return "FOR KEY SHARE";
    }
    return "FOR " + in.next().upperCase();
  }

  /** The leaves of the FROM clause of a query whose rows are rows of its tables. */
  private static Stream<FromItem> lockable(QueryBody body, String clause) {
    if (body instanceof Query query) {
      return lockable(query.body(), clause);
    } else if (body instanceof QueryBody.Combination) {
      throw refused(clause, "UNION/INTERSECT/EXCEPT");
    }
    if (!(body instanceof QueryBody.Select select)) {
      return Stream.empty();
    } else if (select.distinct()) {
      throw refused(clause, "DISTINCT clause");
    } else if (select.groupBy() != null) {
      throw refused(clause, "GROUP BY clause");
    } else if (select.having() != null) {
      throw refused(clause, "HAVING clause");
    }
    return select.from().stream().flatMap(LockParser::leaves);
  }

  private static Stream<FromItem> leaves(FromItem item) {
    return item instanceof FromItem.Joined join
        ? Stream.concat(leaves(join.left()), leaves(join.right()))
        : Stream.of(item);
  }

  private static Stream<QualifiedName> relations(FromItem leaf, String clause) {
    if (leaf instanceof FromItem.Derived derived) {
      return lockable(derived.query(), clause).flatMap(inner -> relations(inner, clause));
    }
    return leaf instanceof FromItem.Named named ? Stream.of(named.name()) : Stream.empty();
  }

  private static FromItem named(QualifiedName name, List<FromItem> items, String clause) {
    if (!name.qualifiers().isEmpty()) {
      throw SqlError.of(SqlState.SYNTAX_ERROR, "%s must specify unqualified relation names", clause)
          .at(name.position());
    }
    return items.stream()
        .filter(item -> isCalled(item, name.name()))
        .findFirst()
        .orElseThrow(
            () ->
                SqlError.of(
                        SqlState.UNDEFINED_TABLE,
                        "relation \"%s\" in %s clause not found in FROM clause",
                        name.name(),
                        clause)
                    .at(name.position()));
  }

  private static boolean isCalled(FromItem item, String name) {
    if (item instanceof FromItem.Named named) {
      return name.equals(named.alias() == null ? named.name().name() : named.alias().name().text());
    }
    return item instanceof FromItem.Derived derived
        && derived.alias() != null
        && derived.alias().name().text().equals(name);
  }

  private static SqlError refused(String clause, String what) {
    return SqlError.of(SqlState.FEATURE_NOT_SUPPORTED, "%s is not allowed with %s", clause, what);
  }
}
