package dev.gannet.coordinator.parser;

import dev.gannet.coordinator.syntax.Expression;
import dev.gannet.coordinator.syntax.Name;
import dev.gannet.coordinator.syntax.QualifiedName;
import dev.gannet.coordinator.syntax.SequenceOptions;
import dev.gannet.coordinator.syntax.TableElement;
import dev.gannet.coordinator.syntax.TableElement.ColumnSpec;
import dev.gannet.coordinator.syntax.TableElement.ConstraintSpec;
import dev.gannet.coordinator.syntax.TableElement.ValueSpec;
import dev.gannet.coordinator.syntax.TypeName;
import dev.gannet.coordinator.syntax.Written;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Parses one column of CREATE TABLE or ADD COLUMN. */
final class ColumnParser {
  private static final Map<String, String> SERIALS =
      Map.of(
          "smallserial",
          "int2",
          "serial2",
          "int2",
          "serial",
          "int4",
          "serial4",
          "int4",
          "bigserial",
          "int8",
          "serial8",
          "int8");

  private final Tokens in;
  private final Phrases phrases;
  private final Name name;
  private final String where;
  private final List<ConstraintSpec> constraints = new ArrayList<>();
  private @Nullable ValueSpec value;
  private @Nullable Boolean notNull;

  ColumnParser(Tokens in, QualifiedName table) {
    this.in = in;
    phrases = new Phrases(in);
    name = in.name();
    where = " for column \"" + name.text() + "\" of table \"" + table.name() + "\"";
  }

  ColumnSpec column() {
    TypeName type = type();
    while (!in.at(",") && !in.at(")") && !in.atStatementEnd()) {
      if (in.acceptEither("storage", "compression")) {
        in.label();
      } else if (!phrases.collation()) {
        clause();
      }
    }
    if (value instanceof TableElement.Serial || value instanceof TableElement.Identity) {
      nullability(true, name.position());
      constraints.add(new ConstraintSpec(null, new TableElement.NotNull(name), false));
    }
    return new ColumnSpec(name, type, value, constraints);
  }

  private TypeName type() {
    String integer =
        in.peek().isLabel() && !in.peek(1).is(".") ? SERIALS.get(in.peek().text()) : null;
    if (integer == null) {
      return new TypeParser(in).type();
    }
    value = new TableElement.Serial();
    TypeName type = TypeParser.builtIn(integer, List.of(), in.next().start());
    in.refuse("an array of serial", "[");
    return type;
  }

  private void clause() {
    int position = in.position();
    Name label = in.accept("constraint") ? in.name() : null;
    if (in.accept("default")) {
      setValue(
          new TableElement.DefaultValue(phrases.written(new ExpressionParser(in)::restricted)),
          position);
    } else if (in.at("generated")) {
      setValue(generated(in), position);
    } else if (in.accept("null")) {
      nullability(false, position);
    } else {
      constraints.add(new ConstraintParser(in).ofColumn(label, name));
      if (constraints.getLast().rule() instanceof TableElement.NotNull) {
        nullability(true, position);
      }
    }
  }

  static ValueSpec generated(Tokens in) {
    in.expect("generated");
    int position = in.position();
    boolean always = always(in);
    in.expect("as");
    if (in.accept("identity")) {
      SequenceOptions options = SequenceOptions.NONE;
      if (in.accept("(")) {
        options = new SequenceParser(in).all();
        in.expect(")");
      }
      return new TableElement.Identity(always, options);
    }
    Written<Expression> expression = new Phrases(in).parenthesizedExpression();
    if (!always) {
      throw Tokens.invalid(position, "for a generated column, GENERATED ALWAYS must be specified");
    }
    return new TableElement.Generated(expression, in.accept("virtual") || !in.accept("stored"));
  }

  /** Reads ALWAYS or BY DEFAULT. */
  static boolean always(Tokens in) {
    boolean always = in.accept("always");
    if (!always) {
      in.expect("by", "default");
    }
    return always;
  }

  private void setValue(ValueSpec next, int position) {
    if (value != null) {
      List<String> both =
          Stream.of(value, next).map(ColumnParser::describe).distinct().sorted().toList();
      String problem =
          both.size() == 1
              ? "multiple " + both.getFirst() + " values"
              : "both " + String.join(" and ", both);
      throw Tokens.invalid(position, problem + " specified" + where);
    }
    value = next;
  }

  private static String describe(ValueSpec value) {
    return switch (value) {
      case TableElement.DefaultValue _, TableElement.Serial _ -> "default";
      case TableElement.Identity _ -> "identity";
      case TableElement.Generated _ -> "generation expression";
    };
  }

  private void nullability(boolean not, int position) {
    if (notNull != null && notNull != not) {
      throw Tokens.invalid(position, "conflicting NULL/NOT NULL declarations" + where);
    }
    notNull = not;
  }
}
