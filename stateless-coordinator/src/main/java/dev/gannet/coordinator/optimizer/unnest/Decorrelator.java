package dev.gannet.coordinator.optimizer.unnest;

import static java.util.Objects.requireNonNull;

import dev.gannet.coordinator.optimizer.algebra.Equality;
import dev.gannet.coordinator.optimizer.algebra.Exprs;
import dev.gannet.coordinator.optimizer.algebra.Rel;
import dev.gannet.coordinator.optimizer.algebra.Rel.Assignment;
import dev.gannet.coordinator.optimizer.algebra.Rel.Join.Kind;
import dev.gannet.coordinator.optimizer.algebra.Workspace;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.expression.Expr;
import dev.gannet.core.expression.Expr.Column;
import dev.gannet.core.expression.Signature;
import dev.gannet.core.type.SqlType;
import dev.gannet.functions.evaluation.Effects;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Frees one subquery from its outer query, from the leaves up. Correlated conditions rise for as
 * long as the operators above them allow. The first operator that needs the outer values themselves
 * gets them by a join with the {@link Domain}, and from there on every operator works for each
 * value of it.
 */
final class Decorrelator {
  /**
   * An aggregate without keys, grouped by outer value. An outer row may find no group.
   *
   * @param results its outputs, computed from a group or from the NULLs of an outer join
   */
  record Groups(Lifted lifted, List<Assignment> results) {}

  private final Workspace workspace;
  private final BitSet outerIds;
  private final Expr guard;

  /** Whether the subquery has volatile calls, and so must be computed for each outer row. */
  private final boolean perRow;

  private final Domain domain;
  private final Map<Integer, Integer> liftedDefinitions = new HashMap<>();

  /**
   * By work table, the domain columns that the recursions being lifted carry from round to round.
   */
  private final Map<Integer, List<Column>> liftedRecursions = new HashMap<>();

  Decorrelator(Workspace workspace, Rel outer, Rel query, Expr guard) {
    List<Column> read =
        new ArrayList<>(
            outer.outputs().stream().filter(workspace.freeColumns(query)::contains).toList());
    Rel rows = outer;
    perRow = query.holdsVolatile();
    if (perRow) {
      // Equal outer rows must not share a result, so each gets a value of its own.
      Assignment own =
          workspace.assign(new Expr.Apply(Signature.of("random"), List.of(), SqlType.FLOAT8));
      rows = outer.extend(List.of(own));
      read.add(own.column());
    }
    this.workspace = workspace;
    this.outerIds = Exprs.ids(read);
    this.guard = guard;
    this.domain = new Domain(workspace, rows, read, guard);
  }

  /** The outer query, to be asked for after lifting. */
  Rel outer() {
    return domain.outer();
  }

  /** The condition on which the outer query joins a lifted subquery. */
  Expr condition(Lifted lifted) {
    return lifted.hasDomain()
        ? domain.matchesOuter(lifted.domain())
        : Expr.and(lifted.conditions().stream().map(this::guarded).toList());
  }

  /** Keeps a condition from failing for outer rows that do not need the subquery. */
  private Expr guarded(Expr condition) {
    if (!Effects.canFail(condition)) {
      return condition;
    }
    return Equality.of(
            condition, side -> Exprs.readsOnly(side, outerIds), side -> !readsOuter(side))
        .map(
            key ->
                new Equality(onlyIfNeeded(key.left()), key.right(), key.nullsEqual()).condition())
        .orElse(onlyIfNeeded(condition));
  }

  private Expr onlyIfNeeded(Expr value) {
    return Exprs.when(guard, value, Exprs.nullOf(value.type()));
  }

  Lifted lift(Rel rel) {
    if (!isCorrelated(rel)) {
      return Lifted.withConditions(rel, List.of());
    }

    return switch (rel) {
      case Rel.Filter filter -> restrict(lift(filter.input()), filter.condition());
      case Rel.Project project -> project(project);
      case Rel.Generate generate -> {
        Lifted input = liftInputOf(generate);
        yield input.with(generate.map(domain.within(input.domain())).withInput(input.rel()));
      }
      case Rel.Window window -> window(InputOrder.madeExplicit(workspace, window));
      case Rel.Recursion recursion -> recursion(recursion);
      case Rel.WorkTable table -> {
        List<Column> values =
            workspace.newColumns(requireNonNull(liftedRecursions.get(table.table())));
        yield Lifted.withDomain(
            new Rel.WorkTable(table.table(), table.name(), concat(table.outputs(), values)),
            values);
      }
      case Rel.Sort sort -> lift(sort.input());
      case Rel.Limit limit -> limit(limit);
      case Rel.Aggregate aggregate ->
          aggregate.keys().isEmpty() ? global(aggregate) : grouped(aggregate);
      case Rel.Join join -> join(join);
      case Rel.Union union -> union(union);
      case Rel.Values values -> union(rowByRow(values));
      case Rel.Shared shared -> shared(shared);
      case Rel.Scan _ -> throw SqlError.internal("a scan reads no outer column");
    };
  }

  private boolean isCorrelated(Rel rel) {
    return workspace.freeColumns(rel).stream().anyMatch(column -> outerIds.get(column.index()))
        || (perRow && rel.holdsVolatile())
        || (!liftedRecursions.isEmpty() && readsLiftedWorkTable(rel));
  }

  private boolean readsLiftedWorkTable(Rel rel) {
    if (rel instanceof Rel.WorkTable table) {
      return liftedRecursions.containsKey(table.table());
    }
    return rel instanceof Rel.Shared shared
        ? readsLiftedWorkTable(workspace.definition(shared.id()))
        : rel.inputs().stream().anyMatch(this::readsLiftedWorkTable);
  }

  private boolean readsOuter(Expr expression) {
    return Exprs.readsAny(expression, outerIds);
  }

  private boolean evaluatesOuter(Rel rel) {
    return rel.isVolatile() || rel.expressions().stream().anyMatch(this::readsOuter);
  }

  /** Lifts an operator's first input, with the domain if the operator reads outer columns. */
  private Lifted liftInputOf(Rel rel) {
    Lifted input = lift(rel.inputs().getFirst());
    return evaluatesOuter(rel) ? withDomain(input) : input;
  }

  private Lifted withDomain(Lifted lifted) {
    if (lifted.hasDomain()) {
      return lifted;
    }
    Lifted values = domain.read();
    return lifted.rel().equals(Rel.Values.ONE_ROW) && lifted.conditions().isEmpty()
        ? values
        : values.with(new Rel.Join(Kind.INNER, values.rel(), lifted.rel(), link(values, lifted)));
  }

  /** The condition that pairs the rows of a relation that has a domain with those of another. */
  private Expr link(Lifted withDomain, Lifted other) {
    return other.hasDomain()
        ? Domain.same(withDomain.domain(), other.domain())
        : domain.within(withDomain.domain()).apply(Expr.and(other.conditions()));
  }

  private Lifted restrict(Lifted rows, Expr condition) {
    Lifted input = Effects.isVolatile(condition) ? withDomain(rows) : rows;
    if (input.hasDomain()) {
      return input.with(input.rel().filter(domain.within(input.domain()).apply(condition)));
    }
    List<Expr> rising = new ArrayList<>(input.conditions());
    List<Expr> staying = new ArrayList<>();
    condition
        .conjuncts()
        .forEach(conjunct -> (readsOuter(conjunct) ? rising : staying).add(conjunct));
    return Lifted.withConditions(input.rel().filter(Expr.and(staying)), rising);
  }

  private Lifted project(Rel.Project project) {
    Lifted input = liftInputOf(project);
    UnaryOperator<Expr> within = domain.within(input.domain());
    Set<Assignment> assignments = new LinkedHashSet<>();
    project.assignments().forEach(assignment -> assignments.add(assignment.map(within)));
    input.linkColumns().forEach(column -> assignments.add(Assignment.keep(column)));
    return input.with(new Rel.Project(input.rel(), List.copyOf(assignments)));
  }

  /**
   * What tells the rows of one outer value from those of others, if its conditions are equalities.
   *
   * @param rising the conditions, as they read the keys' columns
   */
  private record Keys(List<Assignment> keys, List<Expr> rising) {}

  private Optional<Keys> keysOf(Lifted input) {
    BitSet innerIds = Exprs.ids(input.rel().outputs());
    List<Assignment> keys = new ArrayList<>();
    List<Expr> rising = new ArrayList<>();
    for (Expr condition : input.conditions()) {
      Optional<Equality> equality =
          Equality.of(
              condition, side -> !Exprs.readsAny(side, innerIds), side -> !readsOuter(side));
      if (!Exprs.readsAny(condition, innerIds)) {
        rising.add(condition);
      } else if (equality.isPresent()) {
        Assignment key = workspace.assign(equality.get().right());
        keys.add(key);
        rising.add(
            new Equality(equality.get().left(), key.column(), equality.get().nullsEqual())
                .condition());
      } else {
        return Optional.empty();
      }
    }
    return input.hasDomain() ? Optional.empty() : Optional.of(new Keys(keys, rising));
  }

  /** Adds keys, such that the rows of each outer value form groups of their own. */
  private Lifted grouped(Rel.Aggregate written) {
    Rel.Aggregate aggregate = InputOrder.madeExplicit(workspace, written);
    Lifted input = liftInputOf(aggregate);
    Keys added = keysOf(input).orElse(null);
    if (added == null) {
      return groupedByDomain(aggregate, withDomain(input));
    }
    List<Assignment> keys =
        Stream.concat(aggregate.keys().stream(), added.keys().stream()).toList();
    return Lifted.withConditions(
        new Rel.Aggregate(input.rel(), keys, aggregate.measures()), added.rising());
  }

  /** Adds keys, such that the rows of each outer value form partitions of their own. */
  private Lifted window(Rel.Window window) {
    Lifted input = liftInputOf(window);
    Keys added = keysOf(input).orElse(null);
    if (added != null) {
      return Lifted.withConditions(
          window
              .within(Assignment.columns(added.keys()))
              .withInput(input.rel().extend(added.keys())),
          added.rising());
    }
    Lifted rows = withDomain(input);
    return rows.with(
        window.map(domain.within(rows.domain())).within(rows.domain()).withInput(rows.rel()));
  }

  private Lifted recursion(Rel.Recursion recursion) {
    Lifted initial = withDomain(lift(recursion.inputs().getFirst()));
    liftedRecursions.put(recursion.table(), initial.domain());
    Lifted step = withDomain(lift(recursion.inputs().getLast()));
    liftedRecursions.remove(recursion.table());
    Lifted terms = union(recursion.terms(), List.of(initial, step));
    return terms.with(
        new Rel.Recursion(
            recursion.table(), recursion.name(), (Rel.Union) terms.rel(), recursion.all()));
  }

  private Lifted groupedByDomain(Rel.Aggregate aggregate, Lifted input) {
    UnaryOperator<Expr> within = domain.within(input.domain());
    List<Assignment> domainKeys = input.domain().stream().map(workspace::assign).toList();
    List<Assignment> keys = new ArrayList<>(domainKeys);
    aggregate.keys().forEach(key -> keys.add(key.map(within)));
    List<Rel.Measure> measures =
        aggregate.measures().stream().map(each -> each.map(within)).toList();
    return Lifted.withDomain(
        new Rel.Aggregate(input.rel(), keys, measures), Assignment.columns(domainKeys));
  }

  Groups liftGlobal(Rel.Aggregate aggregate) {

    List<Rel.Measure> measures = new ArrayList<>();
    List<Assignment> results = new ArrayList<>();
    for (Rel.Measure measure : aggregate.measures()) {
      Column ofGroup = workspace.newColumn(measure.column().type());
      measures.add(measure.as(ofGroup));
      results.add(
          new Assignment(
              measure.column(),
              measure.counts() ? Exprs.coalesce(ofGroup, Exprs.bigint(0)) : ofGroup));
    }
    return new Groups(grouped(new Rel.Aggregate(aggregate.input(), List.of(), measures)), results);
  }

  /** Every outer value has a row, even if it has no group. */
  private Lifted global(Rel.Aggregate aggregate) {
    Groups groups = liftGlobal(aggregate);
    Lifted values = domain.read();
    Rel joined =
        new Rel.Join(Kind.LEFT, values.rel(), groups.lifted().rel(), link(values, groups.lifted()));
    return values.with(joined.extend(groups.results()));
  }

  private Lifted join(Rel.Join join) {
    Lifted left = lift(join.left());
    Lifted right = lift(join.right());
    if (join.kind() == Kind.INNER) {
      return restrict(product(left, right), join.condition());
    }
    if (join.kind() == Kind.FULL) {
      return fullJoin(join, withDomain(left), withDomain(right));
    }
    if (!isCorrelated(join.right()) && !evaluatesOuter(join)) {
      // A second match is an error only for the rows that some outer value has.
      Lifted rows = join.kind() == Kind.SINGLE ? withDomain(left) : left;
      return rows.with(join.withInputs(List.of(rows.rel(), join.right())));
    }
    Lifted rows = withDomain(left);
    return rows.with(linked(join, rows, right));
  }

  private Rel linked(Rel.Join join, Lifted left, Lifted right) {
    Rel.Join within = join.map(domain.within(left.domain()));
    return new Rel.Join(
        join.kind(),
        left.rel(),
        right.rel(),
        Exprs.and(link(left, right), within.condition()),
        within.mark());
  }

  private Lifted product(Lifted left, Lifted right) {
    if (left.hasDomain() || right.hasDomain()) {
      Lifted first = left.hasDomain() ? left : right;
      Lifted second = left.hasDomain() ? right : left;
      return first.with(new Rel.Join(Kind.INNER, first.rel(), second.rel(), link(first, second)));
    }
    return Lifted.withConditions(
        new Rel.Join(Kind.INNER, left.rel(), right.rel(), Expr.Literal.TRUE),
        Stream.concat(left.conditions().stream(), right.conditions().stream()).toList());
  }

  private Lifted fullJoin(Rel.Join join, Lifted left, Lifted right) {
    List<Assignment> either = new ArrayList<>();
    for (int i = 0; i < left.domain().size(); i++) {
      either.add(workspace.assign(Exprs.coalesce(left.domain().get(i), right.domain().get(i))));
    }
    return Lifted.withDomain(linked(join, left, right).extend(either), Assignment.columns(either));
  }

  private Lifted union(Rel.Union union) {
    return union(union, union.inputs().stream().map(input -> withDomain(lift(input))).toList());
  }

  private Lifted union(Rel.Union union, List<Lifted> inputs) {
    List<List<Column>> sources = new ArrayList<>();
    for (int i = 0; i < inputs.size(); i++) {
      sources.add(concat(union.sources().get(i), inputs.get(i).domain()));
    }
    List<Column> values = workspace.newColumns(inputs.getFirst().domain());
    return Lifted.withDomain(
        new Rel.Union(
            inputs.stream().map(Lifted::rel).toList(), sources, concat(union.outputs(), values)),
        values);
  }

  private Rel.Union rowByRow(Rel.Values values) {
    return Rel.Union.of(
        values.rows().stream()
            .<Rel>map(
                row ->
                    new Rel.Project(
                        Rel.Values.ONE_ROW, row.stream().map(workspace::assign).toList()))
            .toList(),
        values.outputs());
  }

  private Lifted limit(Rel.Limit limit) {
    RankedLimit ranked = RankedLimit.of(workspace, limit.input());
    return lift(ranked.rows().filter(ranked.isTaken(limit.offset(), limit.count())));
  }

  /** A correlated definition becomes a new one, with the domain as its last columns. */
  private Lifted shared(Rel.Shared shared) {
    Integer id = liftedDefinitions.get(shared.id());
    if (id == null) {
      Lifted lifted = withDomain(lift(workspace.definition(shared.id())));
      List<Assignment> outputs =
          concat(shared.sources(), lifted.domain()).stream().map(workspace::assign).toList();
      id = workspace.define(workspace.name(shared.id()), new Rel.Project(lifted.rel(), outputs));
      liftedDefinitions.put(shared.id(), id);
    }
    List<Column> all = workspace.definition(id).outputs();
    List<Column> values = workspace.newColumns(all.subList(shared.outputs().size(), all.size()));
    return Lifted.withDomain(workspace.read(id, concat(shared.outputs(), values)), values);
  }

  private static List<Column> concat(List<Column> first, List<Column> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}
