package dev.gannet.coordinator.parser;

import dev.gannet.coordinator.syntax.QualifiedName;
import dev.gannet.coordinator.syntax.Query;
import dev.gannet.coordinator.syntax.QueryBody;
import dev.gannet.coordinator.syntax.RowLock;
import dev.gannet.coordinator.syntax.Statement;
import dev.gannet.metadata.LockMode;
import java.util.List;
import java.util.Set;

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
      new RowLockTargets(clause)
          .of(body, only).stream()
              .filter(
                  name ->
                      !name.qualifiers().isEmpty()
                          || with.stream().noneMatch(cte -> cte.name().text().equals(name.name())))
              .forEach(
                  name ->
                      in.rowLocks()
                          .add(new RowLock(clause, clause.endsWith("UPDATE"), name, noWait)));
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
}
