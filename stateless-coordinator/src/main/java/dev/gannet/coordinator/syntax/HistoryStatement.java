package dev.gannet.coordinator.syntax;

import dev.gannet.metadata.ObjectKind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement that copies, brings back or gives up the past. */
public sealed interface HistoryStatement extends Statement {
  /** Its command tag, and its name in errors. */
  String tag();

  /** The time that it reads as of, if it names one. */
  default @Nullable Expression time() {
    return null;
  }

  /** CREATE TABLE, SCHEMA or DATABASE ... CLONE. Only a table's name may be qualified. */
  record Clone(
      ObjectKind kind,
      Definition.NewRelation target,
      QualifiedName source,
      @Nullable Expression time)
      implements HistoryStatement {
    @Override
    public String tag() {
      return "CREATE " + kind.keyword();
    }
  }

  /** RESTORE TABLE. */
  record Restore(QualifiedName table, Expression time) implements HistoryStatement {
    @Override
    public String tag() {
      return "RESTORE TABLE";
    }
  }

  /** UNDROP TABLE, SCHEMA or DATABASE. */
  record Undrop(ObjectKind kind, QualifiedName name, @Nullable Name newName)
      implements HistoryStatement {
    @Override
    public String tag() {
      return "UNDROP " + kind.keyword();
    }
  }

  /** VACUUM; of every table if it names none. */
  record Vacuum(List<Statement.AnalyzeTarget> targets, List<Statement.Option> options)
      implements HistoryStatement {
    @Override
    public String tag() {
      return "VACUUM";
    }
  }
}
