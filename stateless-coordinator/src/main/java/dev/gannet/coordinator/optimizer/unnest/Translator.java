package dev.gannet.coordinator.optimizer.unnest;

import dev.gannet.coordinator.bound.Relation;
import dev.gannet.coordinator.bound.Scalar;
import dev.gannet.coordinator.bound.Variable;
import dev.gannet.coordinator.optimizer.algebra.Exprs;
import dev.gannet.coordinator.optimizer.algebra.Rel;
import dev.gannet.coordinator.optimizer.algebra.Rel.Assignment;
import dev.gannet.coordinator.optimizer.algebra.Rel.Join.Kind;
import dev.gannet.coordinator.optimizer.algebra.Workspace;
import dev.gannet.coordinator.optimizer.simplify.Simplifier;
import dev.gannet.core.expression.Expr;
import dev.gannet.core.expression.Expr.Column;
import dev.gannet.functions.evaluation.Effects;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Translates relations, inner queries first. */
public final class Translator {
  private final Workspace workspace;
  private final ScalarTranslator scalars;
  private final Map<Integer, Integer> definitions = new HashMap<>();

  public Translator(Workspace workspace) {
    this.workspace = workspace;
    this.scalars = new ScalarTranslator(workspace, this::translate);
  }

  public List<Column> columns(List<Variable> variables) {
    return variables.stream().map(scalars::column).toList();
  }

  public Rel translate(Relation relation) {
    return switch (relation) {
      case Relation.Scan scan ->
          new Rel.Scan(
              scan.tableOid(), scan.table(), scan.alias(), scan.columns(), columns(scan.outputs()));
      case Relation.Values values -> values(values);
      case Relation.Filter filter -> filter(translate(filter.input()), filter.condition());
      case Relation.Project project -> {
        Host host = host(translate(project.input()));
        List<Assignment> assignments = assignments(project.assignments(), host);
        yield new Rel.Project(host.rel(), assignments);
      }
      case Relation.Generate generate -> {
        Host host = host(translate(generate.input()));
        List<Expr> operands = values(generate.operands(), host);
        yield new Rel.Generate(
            host.rel(),
            operands,
            generate.calls(),
            generate.ordinality(),
            columns(generate.values()));
      }
      case Relation.Window window -> {
        Host host = host(translate(window.input()));
        List<Expr> operands = values(window.operands(), host);
        yield new Rel.Window(host.rel(), operands, window.spec(), columns(window.values()));
      }
      case Relation.GroupingSets sets ->
          new GroupingExpansion(workspace, aggregate(sets.aggregate()), sets.sets())
              .translate(scalars.column(sets.number()));
      case Relation.Recursion recursion ->
          new Rel.Recursion(
              recursion.table(),
              recursion.name(),
              Rel.Union.of(
                  recursion.inputs().stream().map(this::withExactOutputs).toList(),
                  columns(recursion.outputs())),
              recursion.all());
      case Relation.WorkTable table ->
          new Rel.WorkTable(table.table(), table.name(), columns(table.outputs()));
      case Relation.Join join -> join(join);
      case Relation.Aggregate aggregate -> aggregate(aggregate);
      case Relation.Sort sort ->
          new Rel.Sort(translate(sort.input()), sort.keys().stream().map(this::ordering).toList());
      case Relation.Limit limit -> limit(limit);
      case Relation.SetOperation operation ->
          SetOperations.translate(
              workspace,
              operation,
              operation.inputs().stream().map(this::withExactOutputs).toList(),
              columns(operation.outputs()));
      case Relation.Shared shared -> shared(shared);
    };
  }

  /** A relation with new columns for the bound outputs, in their order and without any others. */
  public Rel withExactOutputs(Relation relation) {
    return new Rel.Project(
        translate(relation), columns(relation.outputs()).stream().map(workspace::assign).toList());
  }

  private Host host(Rel rel) {
    return new Host(workspace, rel);
  }

  private List<Assignment> assignments(List<Relation.Assignment> assignments, Host host) {
    return assignments.stream()
        .map(
            each ->
                new Assignment(scalars.column(each.variable()), scalars.value(each.value(), host)))
        .distinct()
        .toList();
  }

  private Rel.Ordering ordering(Relation.Ordering key) {
    return new Rel.Ordering(scalars.column(key.variable()), key.descending(), key.nullsFirst());
  }

  private Rel values(Relation.Values values) {
    List<Column> outputs = columns(values.outputs());
    List<List<Expr>> plainRows = new ArrayList<>();
    List<Rel> parts = new ArrayList<>();
    for (List<Scalar> row : values.rows()) {
      Host host = host(Rel.Values.ONE_ROW);
      List<Expr> cells = values(row, host);
      if (host.rel().equals(Rel.Values.ONE_ROW)) {
        plainRows.add(cells);
      } else {
        parts.add(new Rel.Project(host.rel(), cells.stream().map(workspace::assign).toList()));
      }
    }
    if (parts.isEmpty()) {
      return new Rel.Values(plainRows, outputs);
    }
    if (!plainRows.isEmpty()) {
      parts.add(new Rel.Values(plainRows, workspace.newColumns(outputs)));
    }
    return Rel.Union.of(parts, outputs);
  }

  /** The plain conditions go first, so that subqueries see only the rows that pass them. */
  private Rel filter(Rel input, Scalar condition) {
    Host host = host(input.filter(scalars.plainConditions(condition)));
    ScalarTranslator.conditionsWithSubqueries(condition)
        .forEach(each -> scalars.restrict(host, each));
    return host.rel();
  }

  private List<Expr> values(List<Scalar> values, Host host) {
    return values.stream().map(value -> scalars.value(value, host)).toList();
  }

  private Rel.Aggregate aggregate(Relation.Aggregate aggregate) {
    Host host = host(translate(aggregate.input()));
    List<Assignment> keys = assignments(aggregate.keys(), host);
    List<Rel.Measure> measures = new ArrayList<>();
    for (Relation.Measure measure : aggregate.measures()) {
      Expr filter = Simplifier.simplifyCondition(scalars.value(measure.filter(), host));
      List<Expr> arguments = new ArrayList<>();
      for (Scalar argument : measure.arguments()) {
        Expr value = scalars.value(argument, host, filter);
        // Arguments are computed for all rows, but those that FILTER rejects must raise no error.
        arguments.add(
            Effects.canFail(value) && !Effects.isVolatile(filter)
                ? Exprs.when(filter, value, Exprs.nullOf(value.type()))
                : value);
      }
      measures.add(
          new Rel.Measure(
              scalars.column(measure.variable()),
              measure.function(),
              arguments,
              measure.distinct(),
              measure.order(),
              filter));
    }
    return new Rel.Aggregate(host.rel(), keys, measures);
  }

  private Rel limit(Relation.Limit limit) {
    Rel input = translate(limit.input());
    if (!ScalarTranslator.hasSubquery(limit.offset())
        && !ScalarTranslator.hasSubquery(limit.count())) {
      Host none = host(Rel.Values.ONE_ROW);
      return new Rel.Limit(
          input, scalars.value(limit.offset(), none), scalars.value(limit.count(), none));
    }
    RankedLimit ranked = RankedLimit.of(workspace, input);
    Host host = host(ranked.rows());
    host.restrict(
        ranked.isTaken(scalars.value(limit.offset(), host), scalars.value(limit.count(), host)));
    return new Rel.Sort(host.rel(), List.of(new Rel.Ordering(ranked.number(), false, false)));
  }

  private Rel shared(Relation.Shared shared) {
    Integer id = definitions.get(shared.id());
    if (id == null) {
      id = workspace.define(shared.name(), withExactOutputs(shared.definition()));
      definitions.put(shared.id(), id);
    }
    return workspace.read(id, columns(shared.outputs()));
  }

  private Rel join(Relation.Join join) {
    Rel left = translate(join.left());
    Rel right = translate(join.right());
    return switch (join.kind()) {
      case INNER -> filter(host(left).join(Kind.INNER, right, Expr.Literal.TRUE), join.condition());
      case LEFT -> outerJoin(Kind.LEFT, left, right, join.condition());
      case RIGHT -> outerJoin(Kind.LEFT, right, left, join.condition());
      case FULL -> outerJoin(Kind.FULL, left, right, join.condition());
    };
  }

  /**
   * Each subquery in ON is computed on the side that it reads. A condition with one that reads both
   * becomes a filter on the right side, which makes the join lateral.
   */
  private Rel outerJoin(Kind kind, Rel left, Rel right, Scalar on) {
    Host leftHost = host(left);
    Host rightHost = host(right);
    List<Expr> conditions = new ArrayList<>(List.of(scalars.plainConditions(on)));
    for (Scalar condition : ScalarTranslator.conditionsWithSubqueries(on)) {
      Optional<Expr> translated = scalars.conditionOnEitherSide(condition, leftHost, rightHost);
      if (translated.isPresent()) {
        conditions.add(translated.get());
      } else if (kind == Kind.LEFT) {
        scalars.restrict(rightHost, condition);
      } else {
        return fullJoinInParts(left, right, on);
      }
    }
    return leftHost.join(kind, rightHost.rel(), Exprs.and(conditions));
  }

  /** A full join as a left join, followed by the right rows that have no match. */
  private Rel fullJoinInParts(Rel left, Rel right, Scalar on) {
    Rel lefts = workspace.read(workspace.define("left", left), left.outputs());
    Rel rights = workspace.read(workspace.define("right", right), right.outputs());
    Host unmatched = host(rights);
    unmatched.restrictToMatches(filter(lefts, on), Expr.Literal.TRUE, true);
    List<Assignment> padded = new ArrayList<>();
    left.outputs().forEach(column -> padded.add(workspace.assign(Exprs.nullOf(column.type()))));
    right.outputs().forEach(column -> padded.add(workspace.assign(column)));
    List<Column> outputs =
        Stream.concat(left.outputs().stream(), right.outputs().stream()).toList();
    Rel matched =
        new Rel.Project(
            outerJoin(Kind.LEFT, lefts, rights, on),
            outputs.stream().map(workspace::assign).toList());
    return Rel.Union.of(List.of(matched, new Rel.Project(unmatched.rel(), padded)), outputs);
  }
}
