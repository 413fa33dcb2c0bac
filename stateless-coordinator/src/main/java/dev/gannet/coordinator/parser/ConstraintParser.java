package dev.gannet.coordinator.parser;

import dev.gannet.coordinator.syntax.Name;
import dev.gannet.coordinator.syntax.QualifiedName;
import dev.gannet.coordinator.syntax.TableElement;
import dev.gannet.coordinator.syntax.TableElement.ConstraintSpec;
import dev.gannet.coordinator.syntax.TableElement.Rule;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.metadata.Constraint;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Parses one constraint. */
final class ConstraintParser {
  private static final Set<String> STARTS =
      Keywords.words("constraint check primary unique foreign not");

  private final Tokens in;
  private final Phrases phrases;
  private final Map<String, String> clauses = new HashMap<>();

  ConstraintParser(Tokens in) {
    this.in = in;
    phrases = new Phrases(in);
  }

  static boolean atTableConstraint(Tokens in) {
    return in.peek().isAny(STARTS) || in.at("exclude", "(") || in.at("exclude", "using");
  }

  ConstraintSpec ofTable() {
    Name name = in.accept("constraint") ? in.name() : null;
    in.refuse("EXCLUDE", "exclude");
    Rule rule;
    if (in.accept("not", "null")) {
      rule = new TableElement.NotNull(in.name());
    } else if (in.accept("foreign", "key")) {
      rule = references(in.parenthesized(in::name));
    } else {
      rule = in.at("check") ? check() : key(null);
    }
    return withAttributes(name, rule, true);
  }

  ConstraintSpec ofColumn(@Nullable Name name, Name column) {
    Rule rule;
    if (in.accept("not")) {
      in.expect("null");
      rule = new TableElement.NotNull(column);
    } else if (in.at("references")) {
      rule = references(List.of(column));
    } else {
      rule = in.at("check") ? check() : key(column);
    }
    return withAttributes(name, rule, false);
  }

  private Rule check() {
    in.expect("check");
    return new TableElement.Check(phrases.parenthesizedExpression());
  }

  private Rule key(@Nullable Name column) {
    boolean primary = in.accept("primary");
    in.expect(primary ? "key" : "unique");
    if (column == null && in.accept("using", "index")) {
      return new TableElement.KeyFromIndex(primary, in.name());
    }
    boolean nullsNotDistinct = !primary && phrases.nullsNotDistinct();
    List<Name> columns = column == null ? in.parenthesized(this::keyColumn) : List.of(column);
    List<Name> included = column == null ? phrases.included() : List.of();
    phrases.withOptions();
    if (in.accept("using", "index")) {
      phrases.tablespace();
    }
    return new TableElement.Key(primary, columns, included, nullsNotDistinct);
  }

  private Name keyColumn() {
    Name name = in.name();
    in.refuse("WITHOUT OVERLAPS", "without", "overlaps");
    return name;
  }

  private Rule references(List<Name> columns) {
    in.expect("references");
    QualifiedName table = in.relationName();
    List<Name> referenced = in.optionalNames();
    if (in.accept("match")) {
      in.refuse("MATCH PARTIAL", "partial");
      clauses.put(
          Constraint.Reference.MATCH, in.take(in.at("full") || in.at("simple")).upperCase());
    }
    while (in.accept("on")) {
      String event =
          in.at("update") ? Constraint.Reference.ON_UPDATE : Constraint.Reference.ON_DELETE;
      in.take((in.at("update") || in.at("delete")) && !clauses.containsKey(event));
      clauses.put(event, action());
    }
    clauses.values().removeAll(List.of("SIMPLE", "NO ACTION"));
    return new TableElement.ForeignKey(columns, table, referenced, clauses);
  }

  private String action() {
    if (in.accept("no", "action")) {
      return "NO ACTION";
    } else if (!in.accept("set")) {
      return in.take(in.at("restrict") || in.at("cascade")).upperCase();
    }
    String value = in.take(in.at("null") || in.at("default")).upperCase();
    in.refuse("a list of columns after SET " + value, "(");
    return "SET " + value;
  }

  private ConstraintSpec withAttributes(@Nullable Name name, Rule rule, boolean ofTable) {
    boolean notValid = false;
    while (true) {
      int position = in.position();
      if (ofTable && in.accept("not", "valid")) {
        notValid = true;
        if (rule instanceof TableElement.Key || rule instanceof TableElement.KeyFromIndex) {
          throw SqlError.of(
                  SqlState.FEATURE_NOT_SUPPORTED, "key constraints cannot be marked NOT VALID")
              .at(position);
        }
      } else if (in.accept("deferrable")) {
        relax(rule, Constraint.Reference.DEFERRABLE, position);
      } else if (in.accept("initially", "deferred")) {
        relax(rule, Constraint.Reference.DEFERRABLE, position);
        relax(rule, Constraint.Reference.INITIALLY_DEFERRED, position);
      } else if (in.accept("not", "enforced")) {
        relax(rule, Constraint.Reference.NOT_ENFORCED, position);
      } else if (!in.accept("not", "deferrable")
          && !in.accept("initially", "immediate")
          && !in.accept("enforced")
          && !in.accept("no", "inherit")) {
        return new ConstraintSpec(name, rule, notValid);
      }
    }
  }

  /** Only what is never checked can have its check put off. */
  private void relax(Rule rule, String keywords, int position) {
    if (!(rule instanceof TableElement.ForeignKey)) {
      throw SqlError.unsupported(keywords + " on a constraint other than a foreign key")
          .at(position);
    }
    clauses.put(keywords, "");
  }
}
