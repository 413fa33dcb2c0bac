package dev.gannet.coordinator.optimizer.join;

import dev.gannet.coordinator.optimizer.join.JoinTrees.Tree;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Orders graphs that are too large to enumerate, by always making the join with the fewest rows.
 */
final class GreedyOrder {
  private final JoinTrees space;
  private final List<Tree> trees;
  private final Map<BitSet, Optional<Tree>> joins = new HashMap<>();

  private GreedyOrder(JoinTrees space) {
    this.space = space;
    this.trees = new ArrayList<>(space.inputs());
  }

  static Tree order(JoinTrees space) {
    return new GreedyOrder(space).joinAll();
  }

  private Tree joinAll() {
    while (trees.size() > 1) {
      Tree joined = smallestJoin(true).or(() -> smallestJoin(false)).orElseThrow();
      trees.removeIf(tree -> tree.inputs().intersects(joined.inputs()));
      trees.add(joined);
    }
    return trees.getFirst();
  }

  private Optional<Tree> smallestJoin(boolean onlyRelated) {
    List<Tree> candidates = new ArrayList<>();
    for (int i = 0; i < trees.size(); i++) {
      Tree first = trees.get(i);
      for (Tree second : trees.subList(i + 1, trees.size())) {
        Optional<Tree> joined =
            onlyRelated
                ? joins.computeIfAbsent(
                    JoinTrees.union(first, second),
                    _ ->
                        space.areRelated(first, second)
                            ? space.join(first, second)
                            : Optional.empty())
                : space.join(first, second);
        joined.ifPresent(candidates::add);
      }
    }
    return candidates.stream()
        .min(Comparator.comparingDouble(space::rows).thenComparingDouble(Tree::cost));
  }
}
