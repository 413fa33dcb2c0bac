package dev.gannet.coordinator.optimizer.join;

import static java.util.Objects.requireNonNull;

import dev.gannet.coordinator.optimizer.algebra.Exprs;
import dev.gannet.coordinator.optimizer.algebra.Nullability;
import dev.gannet.coordinator.optimizer.algebra.Rel;
import dev.gannet.coordinator.optimizer.algebra.Rel.Join.Kind;
import dev.gannet.coordinator.optimizer.simplify.Simplifier;
import dev.gannet.core.expression.Comparison;
import dev.gannet.core.expression.Expr;
import dev.gannet.core.expression.Expr.Column;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The inputs and conditions of a tree of joins, without their order. */
final class JoinGraph {
  /**
   * One input.
   *
   * @param attachment if it is the right side of an outer, semi, anti or mark join, that join. It
   *     can be applied to any tree that has the columns which it reads, and no other way
   * @param anchor an input on that join's left side, for when it reads none
   */
  record Input(Rel rel, Rel.@Nullable Join attachment, int anchor) {
    Input with(Rel other) {
      return new Input(other, attachment, anchor);
    }
  }

  private final List<Input> inputs = new ArrayList<>();
  private final List<Expr> conditions = new ArrayList<>();
  private final List<List<Column>> equalColumns = new ArrayList<>();
  private final Map<Integer, Integer> owners = new HashMap<>();
  private final Map<Integer, Expr> computed = new HashMap<>();

  JoinGraph(Rel tree) {
    collect(tree);
    makeOuterJoinsInner();
    findEqualColumns();
    moveLocalConditionsToInputs();
  }

  /**
   * Whether a relation is joins that may be reordered, under filters and projections. A scalar
   * subquery's join stays put: any earlier it might fail for a row that the others drop.
   */
  static boolean isJoinTree(Rel rel) {
    boolean reorderable =
        rel instanceof Rel.Join join
            ? join.kind() != Kind.FULL && join.kind() != Kind.SINGLE
            : (rel instanceof Rel.Filter
                    || (rel instanceof Rel.Project project
                        && !(project.input() instanceof Rel.Project)))
                && isJoinTree(rel.inputs().getFirst());
    return reorderable && !rel.isVolatile();
  }

  List<Input> inputs() {
    return inputs;
  }

  /** What must hold besides {@link #equalColumns}, once all the inputs that it reads are joined. */
  List<Expr> conditions() {
    return conditions;
  }

  /** Sets of columns that must all be equal. None is of an attached input. */
  List<List<Column>> equalColumns() {
    return equalColumns;
  }

  /** An output of the tree, as an expression over the inputs' columns. */
  Expr valueOf(Expr expression) {
    return Exprs.substitute(expression, computed);
  }

  int owner(Column column) {
    return requireNonNull(owners.get(column.index()));
  }

  BitSet inputsReadBy(List<Expr> expressions) {
    BitSet read = new BitSet();
    expressions.forEach(
        expression -> Exprs.forEachColumn(expression, column -> read.set(owner(column))));
    return read;
  }

  boolean isAttached(int input) {
    return inputs.get(input).attachment() != null;
  }

  /** Filters an input before it is joined. */
  void restrict(int input, Expr condition) {
    Rel rel = inputs.get(input).rel();
    Rel restricted =
        rel instanceof Rel.Filter filter
            ? new Rel.Filter(
                filter.input(),
                Simplifier.simplifyCondition(Exprs.and(filter.condition(), condition)))
            : rel.filter(condition);
    inputs.set(input, inputs.get(input).with(restricted));
  }

  void mapInputs(UnaryOperator<Rel> mapping) {
    inputs.replaceAll(input -> input.with(mapping.apply(input.rel())));
  }

  private void collect(Rel rel) {
    if (!isJoinTree(rel)) {
      add(new Input(rel, null, inputs.size()));
    } else if (rel instanceof Rel.Join join && join.kind().followsLeft()) {
      int anchor = inputs.size();
      collect(join.left());
      Rel.Assignment mark = join.mark();
      if (mark != null) {
        owners.put(mark.column().index(), inputs.size());
      }
      add(new Input(join.right(), join.map(this::valueOf), anchor));
    } else {
      rel.inputs().forEach(this::collect);
      if (rel instanceof Rel.Project project) {
        project
            .assignments()
            .forEach(each -> computed.put(each.column().index(), valueOf(each.value())));
      } else {
        conditions.addAll(
            Simplifier.simplifyCondition(valueOf(rel.expressions().getFirst())).conjuncts());
      }
    }
  }

  private void add(Input input) {
    input.rel().outputs().forEach(column -> owners.put(column.index(), inputs.size()));
    inputs.add(input);
  }

  /** Any join above may reject an outer join's unmatched rows, and so may one that became inner. */
  private void makeOuterJoinsInner() {
    for (int i = inputs.size() - 1; i >= 0; i--) {
      Input input = inputs.get(i);
      Rel.Join join = input.attachment();
      BitSet nullable = Exprs.ids(input.rel().outputs());
      if (join != null
          && join.kind() == Kind.LEFT
          && Nullability.rejectsNulls(Expr.and(conditions), nullable)) {
        inputs.set(i, new Input(input.rel(), null, i));
        conditions.addAll(join.condition().conjuncts());
      }
    }
  }

  private void findEqualColumns() {
    for (Iterator<Expr> each = conditions.iterator(); each.hasNext(); ) {
      if (each.next() instanceof Expr.Apply apply
          && apply.operator() == Comparison.EQ
          && apply.arguments().get(0) instanceof Column left
          && apply.arguments().get(1) instanceof Column right
          && owner(left) != owner(right)
          && !isAttached(owner(left))
          && !isAttached(owner(right))) {
        Set<Column> merged = new LinkedHashSet<>(List.of(left, right));
        equalColumns.stream()
            .filter(set -> set.contains(left) || set.contains(right))
            .forEach(merged::addAll);
        equalColumns.removeIf(merged::containsAll);
        equalColumns.add(List.copyOf(merged));
        each.remove();
      }
    }
  }

  private void moveLocalConditionsToInputs() {
    for (Iterator<Expr> each = conditions.iterator(); each.hasNext(); ) {
      Expr condition = each.next();
      BitSet read = inputsReadBy(List.of(condition));
      if (read.cardinality() == 1 && !isAttached(read.nextSetBit(0))) {
        restrict(read.nextSetBit(0), condition);
        each.remove();
      }
    }
    // A join equates only one column of each side, so the others must equal that one already.
    for (List<Column> set : equalColumns) {
      Map<Integer, Column> firstOfInput = new HashMap<>();
      for (Column column : set) {
        Column first = firstOfInput.putIfAbsent(owner(column), column);
        if (first != null) {
          restrict(owner(column), Exprs.compare(Comparison.EQ, first, column));
        }
      }
    }
  }
}
