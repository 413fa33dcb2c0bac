package dev.gannet.coordinator.deparse;

import static java.util.Objects.requireNonNull;

import dev.gannet.coordinator.binder.Trace;
import dev.gannet.coordinator.deparse.Piece.Shape;
import dev.gannet.coordinator.parser.Identifiers;
import dev.gannet.coordinator.syntax.Expression;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.type.TypeKind;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** Prints an expression, handing each family of constructs to its own printer. */
record ExpressionPrinter(Place place) {
  /**
   * Without the cast that its place implies, unless it is a literal that has its type from there.
   */
  String bare(Expression node) {
    return (Literals.isUntyped(node) ? shown(node) : own(node)).text();
  }

  /** With the cast that its place implies. */
  Piece shown(Expression node) {
    return as(node, place.trace().converted(node));
  }

  String list(List<Expression> nodes) {
    return Place.list(nodes, node -> shown(node).text());
  }

  /** As a value of a type, with any modifier. */
  Piece as(Expression node, SqlType type) {
    SqlType wanted = type.withoutModifier();
    if (Literals.isUntyped(node)) {
      return new Literals(place).untyped(node, type.kind() == TypeKind.INTERVAL ? type : wanted);
    }
    boolean same =
        wanted.equals(SqlType.UNKNOWN)
            || wanted.kind() == TypeKind.ROW
            || wanted.equals(place.trace().type(node).withoutModifier());
    return same ? own(node) : place.cast(own(node), wanted);
  }

  Piece own(Expression node) {
    OperatorPrinter operators = new OperatorPrinter(place);
    return switch (node) {
      case Expression.NumberLiteral number -> number(number);
      case Expression.StringLiteral _, Expression.NullLiteral _ ->
          new Literals(place).untyped(node, SqlType.UNKNOWN);
      case Expression.BooleanLiteral truth -> Piece.atom(Boolean.toString(truth.value()));
      case Expression.Placeholder parameter -> Piece.atom("$" + parameter.number());
      case Expression.DefaultMarker _ -> Piece.atom("DEFAULT");
      case Expression.ColumnName name -> Piece.atom(column(name));
      case Expression.Star star -> Piece.atom(wholeRow(star.position()));
      case Expression.Row row -> Piece.atom("ROW(" + Place.list(row.fields(), this::bare) + ")");
      case Expression.TypeCast cast -> cast(cast);
      case Expression.ArrayConstructor array ->
          Piece.atom(
              "ARRAY["
                  + list(array.elements())
                  + "]"
                  + (array.elements().isEmpty()
                      ? "::" + place.typeName(place.trace().type(array))
                      : ""));
      case Expression.ArrayQuery query ->
          new Piece("ARRAY(" + subquery(query.query(), query.position()) + ")", Shape.TEST);
      case Expression.Subscripted selection ->
          Piece.atom(
              selected(selection.operand(), true)
                  + selection.subscripts().stream()
                      .map(this::subscript)
                      .collect(Collectors.joining()));
      case Expression.FieldOf field ->
          Piece.atom(
              selected(field.operand(), false)
                  + "."
                  + (field.field() == null ? "*" : Identifiers.quote(field.field())));
      case Expression.QuantifiedArray test ->
          operators.quantified(
              shown(test.operand()), test.symbol(), test.all(), shown(test.array()));
      case Expression.Collated collated ->
          Piece.atom(
              "("
                  + place.operand(shown(collated.operand()), Shape.TEST)
                  + " COLLATE "
                  + Identifiers.quote(collated.collation().name())
                  + ")");
      case Expression.Argument argument ->
          Piece.atom(
              (argument.name() == null ? "VARIADIC " : Identifiers.quote(argument.name()) + " => ")
                  + shown(argument.value()).text());
      case Expression.Standard standard -> Piece.atom(respelled(standard));
      case Expression.Operation operation -> operators.operation(operation);
      case Expression.Junction junction ->
          operators.junction(
              Shape.valueOf(junction.kind().name()),
              junction.operands().stream().map(this::shown).toList());
      case Expression.Negation not ->
          place.enclosed("NOT " + place.operand(shown(not.operand()), Shape.NOT), Shape.NOT, "");
      case Expression.NullTest test -> test(test.operand(), test.negated(), "NULL");
      case Expression.TruthTest test -> test(test.operand(), test.negated(), test.truth().name());
      case Expression.DistinctTest test -> operators.distinct(test);
      case Expression.Between between -> operators.between(between);
      case Expression.InList in -> operators.inList(in);
      case Expression.Quantified quantified -> quantified(quantified);
      case Expression.ScalarQuery query ->
          new Piece("(" + subquery(query.query(), query.position()) + ")", Shape.TEST);
      case Expression.ExistsQuery query ->
          new Piece("(EXISTS (" + subquery(query.query(), query.position()) + "))", Shape.TEST);
      case Expression.CaseWhen when -> caseWhen(when);
      case Expression.Choice choice ->
          new Piece(choice.kind() + "(" + choices(choice) + ")", Shape.ATOM);
      case Expression.Call call -> new CallPrinter(place).call(call);
      case Expression.SessionKeyword keyword ->
          Piece.atom(
              keyword.keyword().toUpperCase(Locale.ROOT)
                  + (keyword.precision() == null ? "" : "(" + keyword.precision() + ")"));
    };
  }

  /**
   * The text as it was written, with today's names for the columns that it reads from around it.
   */
  private String respelled(Expression.Standard standard) {
    StringBuilder text = new StringBuilder(standard.text());
    for (int at = text.length() - 1; at >= 0; at--) {
      List<Trace.Column> read = place.trace().columns(standard.offset() + at);
      if (read.size() == 1 && text.charAt(at) != '*' && place.labels().reaches(read.getFirst())) {
        text.replace(
            at, at + Identifiers.leadingNameLength(text.substring(at)), column(read.getFirst()));
      }
    }
    return text.toString();
  }

  /** What a subscript or a field is taken from. */
  private String selected(Expression operand, boolean subscripted) {
    boolean bare =
        operand instanceof Expression.FieldOf
            || (subscripted
                ? operand instanceof Expression.ColumnName
                : operand instanceof Expression.Subscripted);
    return bare ? own(operand).text() : "(" + own(operand).text() + ")";
  }

  private String subscript(Expression.Subscript subscript) {
    return "["
        + (subscript.lower() == null ? "" : bare(subscript.lower()))
        + (subscript.slice() ? ":" : "")
        + (subscript.upper() == null ? "" : bare(subscript.upper()))
        + "]";
  }

  private Piece number(Expression.NumberLiteral number) {
    SqlType type = place.trace().type(number);
    return type.equals(SqlType.UNKNOWN)
        ? Piece.atom(number.text())
        : new Literals(place).typed(number.text(), type);
  }

  private String column(Expression.ColumnName name) {
    List<Trace.Column> read = place.trace().columns(name.position());
    if (read.isEmpty()) {
      return place.trace().isDomainValue(name) ? "VALUE" : Identifiers.quote(name.name().name());
    }
    return read.size() == 1 && read.getFirst().name().equals(name.name().name())
        ? column(read.getFirst())
        : wholeRow(name.position());
  }

  String column(Trace.Column column) {
    Trace.Source source = column.source();
    String name = Identifiers.quote(place.labels().column(column));
    return place.qualifies() && source != null
        ? Identifiers.quote(place.labels().name(source)) + "." + name
        : name;
  }

  private String wholeRow(int position) {
    Trace.Source source = requireNonNull(place.trace().columns(position).getLast().source());
    return Identifiers.quote(place.labels().name(source)) + ".*";
  }

  private Piece cast(Expression.TypeCast cast) {
    SqlType type = place.trace().type(cast);
    if (Literals.isUntyped(cast.operand())) {
      return new Literals(place).untyped(cast.operand(), type);
    }
    return type.equals(place.trace().type(cast.operand()))
        ? own(cast.operand())
        : place.cast(own(cast.operand()), type);
  }

  private Piece test(Expression operand, boolean negated, String what) {
    String value =
        place.operand(Literals.isUntyped(operand) ? shown(operand) : own(operand), Shape.TEST);
    return place.enclosed(value + (negated ? " IS NOT " : " IS ") + what, Shape.TEST, "");
  }

  private Piece quantified(Expression.Quantified test) {
    Expression operand = test.operand();
    String left =
        operand instanceof Expression.Row row
            ? "(" + Place.list(row.fields(), this::bare) + ")"
            : place.operand(own(operand), Shape.TEST);
    String operator =
        test.symbol().equals("=") && !test.all()
            ? "IN"
            : test.symbol() + (test.all() ? " ALL" : " ANY");
    return new Piece(
        "(" + left + " " + operator + " (" + subquery(test.query(), test.position()) + "))",
        Shape.TEST);
  }

  String subquery(Expression.InnerQuery inner, int position) {
    QueryPrinter.Printed query = new QueryPrinter(place, false).query(inner.query(), List.of());
    query.names().stream()
        .findFirst()
        .ifPresent(name -> place.labels().subqueries().put(position, name));
    return query.text();
  }

  private String choices(Expression.Choice choice) {
    if (choice.kind() != Expression.Choice.Kind.NULLIF) {
      return list(choice.arguments());
    }
    return Place.list(
        new OperatorPrinter(place)
            .compared(choice.arguments().getFirst(), choice.arguments().getLast()),
        Piece::text);
  }

  private Piece caseWhen(Expression.CaseWhen when) {
    ExpressionPrinter inner = place.indented(Place.STEP / 2).expressions();
    String line = inner.place().line(0);
    Expression operand = when.operand();
    StringBuilder text =
        new StringBuilder(
            place.line(0) + "CASE" + (operand == null ? "" : " " + inner.bare(operand)));
    for (Expression.Branch branch : when.branches()) {
      String test =
          operand != null && Literals.isUntyped(branch.when())
              ? new OperatorPrinter(inner.place()).compared(operand, branch.when()).getLast().text()
              : inner.bare(branch.when());
      text.append(line)
          .append("WHEN ")
          .append(test)
          .append(" THEN ")
          .append(inner.shown(branch.then()).text());
    }
    String otherwise =
        when.otherwise() == null
            ? "NULL::" + place.typeName(place.trace().type(when).withoutModifier())
            : inner.shown(when.otherwise()).text();
    return Piece.atom(text + line + "ELSE " + otherwise + place.line(0) + "END");
  }
}
