package dev.gannet.coordinator.parser;

import dev.gannet.coordinator.syntax.Definition;
import dev.gannet.coordinator.syntax.Expression;
import dev.gannet.coordinator.syntax.HistoryStatement;
import dev.gannet.coordinator.syntax.Name;
import dev.gannet.coordinator.syntax.QualifiedName;
import dev.gannet.metadata.ObjectKind;
import dev.gannet.metadata.Table;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Parses FOR SYSTEM_TIME, CLONE, RESTORE and UNDROP. */
final class HistoryParser {
  private static final List<ObjectKind> KINDS =
      List.of(ObjectKind.TABLE, ObjectKind.SCHEMA, ObjectKind.DATABASE);
  private static final Set<String> TEMPORARY = Set.of("temp", "temporary");

  private final Tokens in;

  HistoryParser(Tokens in) {
    this.in = in;
  }

  /** The time of a FOR SYSTEM_TIME AS OF, if one comes next. */
  @Nullable Expression asOf() {
    if (!in.accept("for", "system_time")) {
      return null;
    }
    in.refuseAny("FOR SYSTEM_TIME ", Set.of("all", "between", "from"));
    in.expect("as", "of");
    return new ExpressionParser(in).expression();
  }

  /** Whether the statement is a CREATE whose name is followed by CLONE. */
  boolean atClone() {
    int next = in.peek(1).isAny(TEMPORARY) ? 2 : 1;
    if (!in.at("create") || !in.peek(next++).isAny(Set.of("table", "schema", "database"))) {
      return false;
    } else if (in.peek(next).is("if") && in.peek(next + 1).is("not")) {
      next += 3;
    }
    while (in.peek(next + 1).is(".")) {
      next += 2;
    }
    return in.peek(next).isLabel()
        && !in.peek(next).is("authorization")
        && in.peek(next + 1).is("clone");
  }

  HistoryStatement cloneStatement() {
    in.expect("create");
    boolean temporary = in.acceptEither("temp", "temporary");
    if (temporary && !in.at("table")) {
      throw in.syntaxError();
    }
    ObjectKind kind = kind();
    boolean ifNotExists = new Phrases(in).ifNotExists();
    Definition.NewRelation target =
        new Definition.NewRelation(
            name(kind),
            temporary ? Table.Persistence.TEMPORARY : Table.Persistence.PERMANENT,
            ifNotExists,
            List.of());
    in.expect("clone");
    return new HistoryStatement.Clone(kind, target, name(kind), asOf());
  }

  HistoryStatement restore() {
    in.expect("restore", "table");
    QualifiedName table = in.relationName();
    Expression time = asOf();
    if (time == null) {
      in.expect("to");
      in.accept("timestamp", "as", "of");
      time = new ExpressionParser(in).expression();
    }
    return new HistoryStatement.Restore(table, time);
  }

  HistoryStatement undrop() {
    in.expect("undrop");
    ObjectKind kind = kind();
    return new HistoryStatement.Undrop(
        kind, name(kind), in.accept("rename", "to") ? in.name() : null);
  }

  private ObjectKind kind() {
    return KINDS.stream()
        .filter(kind -> in.accept(kind.toString()))
        .findFirst()
        .orElseThrow(in::syntaxError);
  }

  private QualifiedName name(ObjectKind kind) {
    if (kind == ObjectKind.TABLE) {
      return in.relationName();
    }
    Name name = in.name();
    return new QualifiedName(List.of(name.text()), name.position());
  }
}
