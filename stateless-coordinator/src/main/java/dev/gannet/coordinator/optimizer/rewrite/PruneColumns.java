package dev.gannet.coordinator.optimizer.rewrite;

import dev.gannet.coordinator.optimizer.algebra.Exprs;
import dev.gannet.coordinator.optimizer.algebra.Rel;
import dev.gannet.coordinator.optimizer.algebra.Rel.Assignment;
import dev.gannet.coordinator.optimizer.algebra.Workspace;
import dev.gannet.core.expression.Expr.Column;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Drops the columns that nothing reads, and the subqueries that only they need. */
public final class PruneColumns {
  /** For each definition that is read, the ids that its readers need. */
  private final TreeMap<Integer, BitSet> readDefinitions = new TreeMap<>();

  private PruneColumns() {}

  /**
   * A pruned query.
   *
   * @param definitions the ids of those that it still reads, each after those that it reads itself
   */
  public record Result(Rel root, List<Integer> definitions) {}

  public static Result apply(Workspace workspace, Rel root) {
    PruneColumns pruner = new PruneColumns();
    Rel pruned = pruner.prune(root, Exprs.ids(root.outputs()));
    List<Integer> definitions = new ArrayList<>();
    // All readers of a definition have higher ids, so their needs are known by its turn.
    while (!pruner.readDefinitions.isEmpty()) {
      Map.Entry<Integer, BitSet> read = pruner.readDefinitions.pollLastEntry();
      Rel definition = pruner.prune(workspace.definition(read.getKey()), read.getValue());
      List<Assignment> outputs =
          definition.outputs().stream()
              .filter(column -> read.getValue().get(column.index()))
              .map(Assignment::keep)
              .toList();
      workspace.redefine(read.getKey(), new Rel.Project(definition, outputs));
      definitions.add(read.getKey());
    }
    return new Result(pruned, definitions.reversed());
  }

  private Rel prune(Rel rel, BitSet needed) {
    Rel narrowed = narrow(rel, needed);
    if (narrowed instanceof Rel.Join join && isUnused(join, needed)) {
      return prune(join.left(), needed);
    } else if (rel instanceof Rel.Window window && !Exprs.ids(window.values()).intersects(needed)) {
      return prune(window.input(), needed);
    }
    BitSet read = Exprs.ids(narrowed.expressions());
    if (!(rel instanceof Rel.Project || rel instanceof Rel.Aggregate || rel instanceof Rel.Union)) {
      read.or(needed);
    }
    return narrowed.mapInputs(input -> prune(input, read));
  }

  private static boolean isUnused(Rel.Join join, BitSet needed) {
    Assignment mark = join.mark();
    return mark != null
        ? !needed.get(mark.column().index())
        : join.kind() == Rel.Join.Kind.SINGLE
            && !Exprs.ids(join.right().outputs()).intersects(needed);
  }

  /** The operator without the outputs that it makes itself and that are not needed. */
  private Rel narrow(Rel rel, BitSet needed) {
    List<Column> outputs = rel.outputs();
    int[] kept =
        IntStream.range(0, outputs.size())
            .filter(i -> needed.get(outputs.get(i).index()))
            .toArray();
    return switch (rel) {
      case Rel.Scan scan ->
          new Rel.Scan(
              scan.tableOid(),
              scan.table(),
              scan.alias(),
              pick(scan.columns(), kept),
              pick(outputs, kept));
      case Rel.Values values ->
          new Rel.Values(
              values.rows().stream().map(row -> pick(row, kept)).toList(), pick(outputs, kept));
      case Rel.Shared shared -> {
        List<Column> sources = pick(shared.sources(), kept);
        readDefinitions.computeIfAbsent(shared.id(), _ -> new BitSet()).or(Exprs.ids(sources));
        yield new Rel.Shared(shared.id(), sources, pick(outputs, kept));
      }
      case Rel.Project project ->
          new Rel.Project(project.input(), pick(project.assignments(), kept));
      case Rel.Union union ->
          new Rel.Union(
              union.inputs(),
              union.sources().stream().map(each -> pick(each, kept)).toList(),
              pick(outputs, kept));
      case Rel.Aggregate aggregate -> {
        List<Rel.Measure> measures =
            aggregate.measures().stream()
                .filter(each -> needed.get(each.column().index()))
                .toList();
        yield aggregate.keys().isEmpty() && measures.isEmpty()
            ? Rel.Values.ONE_ROW
            : new Rel.Aggregate(aggregate.input(), aggregate.keys(), measures);
      }
      case Rel.Filter _,
          Rel.Generate _,
          Rel.Window _,
          Rel.Recursion _,
          Rel.WorkTable _,
          Rel.Join _,
          Rel.Sort _,
          Rel.Limit _ ->
          rel;
    };
  }

  private static <T> List<T> pick(List<T> items, int[] positions) {
    return positions.length == items.size()
        ? items
        : Arrays.stream(positions).mapToObj(items::get).toList();
  }
}
