package dev.gannet.coordinator.optimizer.calcite;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.calcite.plan.Contexts;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.AbstractRelNode;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.RelFactories;
import org.apache.calcite.rel.metadata.RelMetadataQuery;
import org.apache.calcite.rel.rules.DpHyp;
import org.apache.calcite.rel.rules.HyperEdge;
import org.apache.calcite.rel.rules.HyperGraph;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.tools.RelBuilder;

/**
 * Finds the cheapest bushy join tree with Calcite's DPhyp. It sees the shape of the graph and the
 * cost of each tree; the {@link JoinSpace} places the conditions and says which joins are allowed.
 */
public final class JoinEnumerator<T> {
  /** The most joins that are costed, which bounds the planning time of dense graphs. */
  private static final int MAX_JOINS = 4_000;

  /** Beyond this even a star has more joins than that. */
  private static final int MAX_INPUTS = 14;

  private static final RelDataType NO_FIELDS = Calcite.rowType(List.of());

  /** A tree of the space, or with an infinite cost a join that is not allowed. */
  static final class Tree extends AbstractRelNode {
    private final int index;
    private final double rows;
    private final double cost;

    private Tree(RelOptCluster cluster, int index, double rows, double cost) {
      super(cluster, cluster.traitSet());
      this.index = index;
      this.rows = rows;
      this.cost = cost;
      this.rowType = NO_FIELDS;
    }

    double cost() {
      return cost;
    }

    @Override
    public double estimateRowCount(RelMetadataQuery metadata) {
      return rows;
    }
  }

  /** A graph whose nodes have no fields, and whose edges have no conditions to rewrite. */
  private static final class Graph extends HyperGraph {
    Graph(RelOptCluster cluster, List<RelNode> inputs, List<HyperEdge> edges) {
      super(cluster, cluster.traitSet(), inputs, 0, edges, NO_FIELDS);
    }

    @Override
    public HyperGraph copy(RelTraitSet traits, List<RelNode> inputs) {
      return new Graph(getCluster(), inputs, getEdges());
    }

    @Override
    public RexNode extractJoinCond(
        List<NodeState> order, int leftCount, List<HyperEdge> edges, JoinRelType type) {
      return Calcite.REX.makeLiteral(true);
    }

    @Override
    public List<RexNode> restoreProjectionOrder(
        List<NodeState> order, List<RelDataTypeField> fields) {
      return List.of();
    }
  }

  /** Ends a search that has used up its joins. */
  private static final class Exhausted extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  private final JoinSpace<T> space;
  private final RelOptCluster cluster = Calcite.newCluster();
  private final Tree forbidden = new Tree(cluster, -1, 0, Double.POSITIVE_INFINITY);
  private final List<T> trees = new ArrayList<>();
  private final Map<Set<Integer>, Tree> joins = new HashMap<>();
  private int attempts;

  private JoinEnumerator(JoinSpace<T> space) {
    this.space = space;
  }

  /** The cheapest tree, unless the graph is too large or its edges lead to none. */
  public static <T> Optional<T> cheapest(JoinSpace<T> space) {
    return space.inputs().size() > MAX_INPUTS
        ? Optional.empty()
        : new JoinEnumerator<>(space).search();
  }

  private Optional<T> search() {
    List<RelNode> inputs = space.inputs().stream().<RelNode>map(this::wrap).toList();
    List<HyperEdge> edges =
        space.edges().stream().map(edge -> hyperEdge(edge, inputs.size())).toList();
    RelFactories.JoinFactory factory =
        (left, right, _, _, _, _, _) -> join((Tree) left, (Tree) right);
    RelBuilder builder =
        RelBuilder.proto(Contexts.of(Calcite.NO_SIMPLIFYING, factory)).create(cluster, null);
    DpHyp search =
        new DpHyp(
            new Graph(cluster, inputs, edges),
            builder,
            cluster.getMetadataQuery(),
            Integer.MAX_VALUE);
    try {
      search.startEnumerateJoin();
    } catch (Exhausted _) {
      return Optional.empty();
    }
    return search.getBestPlan() instanceof Tree best && best.index >= 0
        ? Optional.of(trees.get(best.index))
        : Optional.empty();
  }

  /** Calcite reads an edge's ends off a condition, here one in which field i is input i's. */
  private static HyperEdge hyperEdge(JoinSpace.Edge edge, int inputCount) {
    Map<Integer, Integer> fieldToInput = new HashMap<>();
    List<RexNode> ends = new ArrayList<>();
    IntStream.concat(edge.inputs().stream(), IntStream.of(edge.laterInput()))
        .forEach(
            input -> {
              fieldToInput.put(input, input);
              ends.add(new RexInputRef(input, Calcite.BOOLEAN));
            });
    RexNode condition = Calcite.REX.makeCall(Calcite.BOOLEAN, SqlStdOperatorTable.OR, ends);
    return HyperEdge.createHyperEdgesFromJoinConds(
            fieldToInput,
            fieldToInput,
            List.of(condition),
            List.of(),
            JoinRelType.INNER,
            edge.laterInput(),
            inputCount)
        .getFirst();
  }

  private Tree join(Tree left, Tree right) {
    // DPhyp asks for each join in both orders.
    if (++attempts > 2 * MAX_JOINS) {
      throw new Exhausted();
    }
    if (left.index < 0 || right.index < 0) {
      return forbidden;
    }
    return joins.computeIfAbsent(
        Set.of(left.index, right.index),
        _ ->
            space
                .join(trees.get(left.index), trees.get(right.index))
                .map(this::wrap)
                .orElse(forbidden));
  }

  private Tree wrap(T tree) {
    trees.add(tree);
    return new Tree(cluster, trees.size() - 1, space.rows(tree), space.cost(tree));
  }
}
