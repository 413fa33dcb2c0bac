package dev.gannet.coordinator.syntax;

import dev.gannet.metadata.LockMode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One SQL statement. */
public sealed interface Statement
    permits Query,
        Retained,
        Definition,
        HistoryStatement,
        AdminStatement,
        Statement.CopyFrom,
        Statement.CopyTo,
        Statement.Set,
        Statement.SetTransaction,
        Statement.Reset,
        Statement.ResetAll,
        Statement.Show,
        Statement.ShowAll,
        Statement.Begin,
        Statement.Commit,
        Statement.Rollback,
        Statement.Savepoint,
        Statement.Release,
        Statement.RollbackTo,
        Statement.Lock,
        Statement.Explain,
        Statement.Analyze,
        Statement.Deallocate,
        Statement.Discard {

  /**
   * One option of COPY, EXPLAIN, ANALYZE or CREATE DATABASE. The older keyword forms arrive as the
   * modern ones: {@code CSV} is {@code format csv}, {@code FORCE NOT NULL} is {@code
   * force_not_null}.
   *
   * @param value a word, string or number as text; {@code *} for a star; null if there is none, or
   *     if it is a list
   * @param columns the list in parentheses, or empty
   */
  record Option(String name, @Nullable String value, List<Name> columns, int position) {}

  /** A run-time setting under its name in lower case, such as {@code transaction_isolation}. */
  record Setting(String name, String value) {}

  /**
   * COPY FROM.
   *
   * @param columns empty if none are named
   * @param file null for STDIN
   */
  record CopyFrom(
      QualifiedName table, List<Name> columns, @Nullable String file, List<Option> options)
      implements Statement {}

  /** What COPY TO writes. */
  sealed interface CopySource permits CopyTable, Query {}

  /** A table's named columns, or all of them if none are named. */
  record CopyTable(QualifiedName table, List<Name> columns) implements CopySource {}

  /**
   * COPY TO.
   *
   * @param file null for STDOUT
   */
  record CopyTo(CopySource source, @Nullable String file, List<Option> options)
      implements Statement {}

  /**
   * SET. TIME ZONE arrives as {@code timezone}, NAMES as {@code client_encoding} and SCHEMA as
   * {@code search_path}.
   *
   * @param name in lower case
   * @param values words, strings and numbers as text; empty for DEFAULT
   */
  record Set(String name, List<String> values, boolean local) implements Statement {}

  /**
   * SET TRANSACTION, and SET SESSION CHARACTERISTICS AS TRANSACTION.
   *
   * @param modes as in {@link Begin}
   * @param sessionDefault whether it is the latter, which sets {@code default_} and each name
   */
  record SetTransaction(List<Setting> modes, boolean sessionDefault) implements Statement {}

  /** RESET of one setting, named in lower case. */
  record Reset(String name) implements Statement {}

  /** RESET ALL. */
  record ResetAll() implements Statement {}

  /** SHOW of one setting, named in lower case. */
  record Show(String name) implements Statement {}

  /** SHOW ALL. */
  record ShowAll() implements Statement {}

  /**
   * BEGIN and START TRANSACTION.
   *
   * @param modes {@code transaction_isolation} (such as {@code read committed}), {@code
   *     transaction_read_only} and {@code transaction_deferrable} ({@code on} or {@code off})
   * @param start whether it was spelled START TRANSACTION, which is then its command tag
   */
  record Begin(List<Setting> modes, boolean start) implements Statement {}

  /** COMMIT and END. */
  record Commit(boolean chain) implements Statement {}

  /** ROLLBACK and ABORT. */
  record Rollback(boolean chain) implements Statement {}

  /** SAVEPOINT. */
  record Savepoint(String name) implements Statement {}

  /** RELEASE SAVEPOINT. */
  record Release(String name) implements Statement {}

  /** ROLLBACK TO SAVEPOINT. */
  record RollbackTo(String name) implements Statement {}

  /** LOCK TABLE. */
  record Lock(List<QualifiedName> tables, LockMode mode, boolean noWait) implements Statement {}

  /** EXPLAIN of a {@link Query} or a {@link Definition.CreateTableAs}. */
  record Explain(Statement statement, List<Option> options) implements Statement {}

  /** One table of ANALYZE, and the columns that it names. */
  record AnalyzeTarget(QualifiedName table, List<Name> columns) {}

  /** ANALYZE; of every table if it names none. */
  record Analyze(List<AnalyzeTarget> targets, List<Option> options) implements Statement {}

  /**
   * DEALLOCATE.
   *
   * @param name null for ALL
   */
  record Deallocate(@Nullable String name) implements Statement {}

  /** DISCARD. */
  record Discard(Discard.What what) implements Statement {
    /** The SQL keyword. */
    public enum What {
      ALL,
      PLANS,
      SEQUENCES,
      TEMP
    }
  }
}
