package dev.gannet.coordinator.optimizer.join;

import static java.util.Objects.requireNonNull;

import dev.gannet.coordinator.optimizer.algebra.Equality;
import dev.gannet.coordinator.optimizer.algebra.Exprs;
import dev.gannet.coordinator.optimizer.algebra.Rel;
import dev.gannet.coordinator.optimizer.algebra.Rel.Join.Kind;
import dev.gannet.coordinator.optimizer.calcite.JoinSpace;
import dev.gannet.coordinator.optimizer.cost.ColumnEstimate;
import dev.gannet.coordinator.optimizer.cost.Estimate;
import dev.gannet.coordinator.optimizer.cost.Estimator;
import dev.gannet.core.expression.Comparison;
import dev.gannet.core.expression.Expr;
import dev.gannet.core.expression.Expr.Column;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Builds and costs the trees of one graph. Each condition goes to the first join that allows it.
 */
final class JoinTrees implements JoinSpace<JoinTrees.Tree> {
  /** The costs of one row, relative to that of a row that a join gives. */
  private static final double BUILD_ROW = 3;

  private static final double PROBE_ROW = 1;

  /** A probe row that the join's runtime filter stops. */
  private static final double FILTERED_ROW = 0.3;

  private static final double NESTED_LOOP_PAIR = 0.3;

  /** Some inputs, joined. */
  record Tree(Rel rel, BitSet inputs, double cost) {}

  private record Condition(Expr expression, BitSet inputs) {}

  private final JoinGraph graph;
  private final Estimator estimator;
  private final List<Condition> conditions;
  private final List<Tree> leaves = new ArrayList<>();

  /** Each set has the columns of larger tables first: those are the ones in composite keys. */
  private final List<List<Column>> equalColumns;

  /** For each attached input, those that must be joined before it. */
  private final Map<Integer, BitSet> prerequisites = new HashMap<>();

  JoinTrees(JoinGraph graph, Estimator estimator) {
    this.graph = graph;
    this.estimator = estimator;
    this.conditions =
        graph.conditions().stream()
            .map(each -> new Condition(each, graph.inputsReadBy(List.of(each))))
            .toList();
    for (JoinGraph.Input input : graph.inputs()) {
      Rel.Join attachment = input.attachment();
      if (attachment != null) {
        BitSet read = graph.inputsReadBy(attachment.expressions());
        read.clear(leaves.size());
        prerequisites.put(leaves.size(), read.isEmpty() ? only(input.anchor()) : read);
      }
      leaves.add(new Tree(input.rel(), only(leaves.size()), 0));
    }
    Comparator<Column> largestFirst = Comparator.comparingDouble(this::tableRows).reversed();
    this.equalColumns =
        graph.equalColumns().stream()
            .map(set -> set.stream().sorted(largestFirst).toList())
            .toList();
  }

  private double tableRows(Column column) {
    Estimate input = estimator.estimate(leaves.get(graph.owner(column)).rel());
    ColumnEstimate.Source source = input.of(column).source();
    return source == null ? input.rows() : source.rows();
  }

  @Override
  public List<Tree> inputs() {
    return leaves;
  }

  @Override
  public List<Edge> edges() {
    Set<Edge> edges = new LinkedHashSet<>();
    for (List<Column> set : equalColumns) {
      for (Column first : set) {
        set.stream()
            .filter(second -> graph.owner(first) < graph.owner(second))
            .forEach(second -> edges.add(new Edge(only(graph.owner(first)), graph.owner(second))));
      }
    }
    for (Condition condition : conditions) {
      if (condition.inputs().cardinality() == 2) {
        edges.add(
            new Edge(only(condition.inputs().nextSetBit(0)), condition.inputs().length() - 1));
      }
    }
    edges.addAll(crossProducts(edges));
    prerequisites.forEach((input, before) -> edges.add(new Edge(before, input)));
    return List.copyOf(edges);
  }

  /** Edges that connect the parts of a graph that nothing else does, by their smallest inputs. */
  private List<Edge> crossProducts(Set<Edge> edges) {
    int[] part = IntStream.range(0, leaves.size()).toArray();
    for (Edge edge : edges) {
      int first = edge.inputs().nextSetBit(0);
      if (!graph.isAttached(first) && !graph.isAttached(edge.laterInput())) {
        int kept = part[first];
        int merged = part[edge.laterInput()];
        Arrays.setAll(part, input -> part[input] == merged ? kept : part[input]);
      }
    }
    Map<Integer, Integer> smallest = new TreeMap<>();
    for (int input = 0; input < leaves.size(); input++) {
      if (!graph.isAttached(input)) {
        smallest.merge(
            part[input],
            input,
            (one, other) -> rows(leaves.get(one)) <= rows(leaves.get(other)) ? one : other);
      }
    }
    List<Edge> products = new ArrayList<>();
    for (int first : smallest.values()) {
      smallest.values().stream()
          .filter(second -> first < second)
          .forEach(second -> products.add(new Edge(only(first), second)));
    }
    return products;
  }

  /** Whether a condition relates two trees, so that their join is more than a cross product. */
  boolean areRelated(Tree first, Tree second) {
    return attachment(first) != null
        || attachment(second) != null
        || !equalities(first, second).isEmpty()
        || !newConditions(first, second).isEmpty();
  }

  @Override
  public Optional<Tree> join(Tree first, Tree second) {
    if (attachment(first) != null) {
      return attachment(second) != null ? Optional.empty() : join(second, first);
    }
    Rel.Join attachment = attachment(second);
    List<Expr> applied = newConditions(first, second);
    if (attachment == null) {
      Expr condition = Exprs.and(Expr.and(equalities(first, second)), Expr.and(applied));
      return Optional.of(
          tree(
              first,
              second,
              new Rel.Join(Kind.INNER, first.rel(), second.rel(), condition),
              Expr.Literal.TRUE));
    }
    if (!containsAll(
        first.inputs(), requireNonNull(prerequisites.get(second.inputs().nextSetBit(0))))) {
      return Optional.empty();
    }
    Rel.Join join =
        new Rel.Join(
            attachment.kind(),
            first.rel(),
            second.rel(),
            attachment.condition(),
            attachment.mark());
    return Optional.of(tree(first, second, join, Expr.and(applied)));
  }

  /** The whole tree, with the conditions that read no input. */
  Rel finish(Tree tree) {
    return tree.rel()
        .filter(
            Expr.and(
                conditions.stream()
                    .filter(each -> each.inputs().isEmpty())
                    .map(Condition::expression)
                    .toList()));
  }

  @Override
  public double rows(Tree tree) {
    return estimator.rows(tree.rel());
  }

  @Override
  public double cost(Tree tree) {
    return tree.cost();
  }

  /** The join by which a tree must be attached, if it is such an input on its own. */
  private Rel.@Nullable Join attachment(Tree tree) {
    return tree.inputs().cardinality() == 1
        ? graph.inputs().get(tree.inputs().nextSetBit(0)).attachment()
        : null;
  }

  private List<Expr> equalities(Tree first, Tree second) {
    List<Expr> equalities = new ArrayList<>();
    for (List<Column> set : equalColumns) {
      Column left = firstIn(set, first);
      Column right = firstIn(set, second);
      if (left != null && right != null) {
        equalities.add(Exprs.compare(Comparison.EQ, left, right));
      }
    }
    return equalities;
  }

  private @Nullable Column firstIn(List<Column> set, Tree tree) {
    for (Column column : set) {
      if (tree.inputs().get(graph.owner(column))) {
        return column;
      }
    }
    return null;
  }

  /** The conditions that neither tree could apply, and their join can. */
  private List<Expr> newConditions(Tree first, Tree second) {
    BitSet both = union(first, second);
    boolean attaches = attachment(second) != null;
    List<Expr> applied = new ArrayList<>();
    for (Condition condition : conditions) {
      if (containsAll(both, condition.inputs())
          && condition.inputs().intersects(second.inputs())
          && (attaches || condition.inputs().intersects(first.inputs()))) {
        applied.add(condition.expression());
      }
    }
    return applied;
  }

  private Tree tree(Tree first, Tree second, Rel.Join join, Expr filter) {
    return new Tree(
        join.filter(filter), union(first, second), first.cost() + second.cost() + ownCost(join));
  }

  private double ownCost(Rel.Join join) {
    double left = estimator.rows(join.left());
    double right = estimator.rows(join.right());
    double result = estimator.rows(join);
    double build = join.kind() == Kind.MARK ? right : Math.min(left, right);
    double probe = join.kind() == Kind.MARK ? left : Math.max(left, right);
    if (!hasKey(join)) {
      return build * BUILD_ROW + build * probe * NESTED_LOOP_PAIR + result;
    }
    boolean filtersProbe =
        join.kind() == Kind.INNER
            || join.kind() == Kind.SEMI
            || (left < right && join.kind() != Kind.MARK);
    double reaching = filtersProbe ? Math.min(probe, result) : probe;
    return build * BUILD_ROW + reaching * PROBE_ROW + (probe - reaching) * FILTERED_ROW + result;
  }

  private boolean hasKey(Rel.Join join) {
    BitSet left = estimator.estimate(join.left()).ids();
    BitSet right = estimator.estimate(join.right()).ids();
    return Exprs.and(join.expressions()).conjuncts().stream()
        .anyMatch(each -> Equality.between(each, left, right).isPresent());
  }

  static BitSet union(Tree first, Tree second) {
    BitSet both = (BitSet) first.inputs().clone();
    both.or(second.inputs());
    return both;
  }

  private static boolean containsAll(BitSet all, BitSet some) {
    BitSet missing = (BitSet) some.clone();
    missing.andNot(all);
    return missing.isEmpty();
  }

  private static BitSet only(int input) {
    BitSet inputs = new BitSet();
    inputs.set(input);
    return inputs;
  }
}
