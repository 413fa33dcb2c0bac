package dev.gannet.executor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.expression.Expr;
import dev.gannet.core.expression.Signature;
import dev.gannet.core.plan.AggregateCall;
import dev.gannet.core.plan.JoinKey;
import dev.gannet.core.plan.JoinKind;
import dev.gannet.core.plan.PlanNode;
import dev.gannet.core.plan.SetCall;
import dev.gannet.core.plan.SortKey;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.type.TypeKind;
import dev.gannet.executor.rows.Columns;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

/** Joins, grouping and sorting on random data, against models made of lists and nested loops. */
class OperatorModelTest {
  private static final long MEMORY = 1L << 30;

  @Property(tries = 400, seed = "1")
  void joinsAgreeWithNestedLoops(@ForAll long seed) {
    Random random = new Random(seed);
    JoinKind kind = JoinKind.values()[random.nextInt(JoinKind.values().length)];
    boolean nullAware = kind == JoinKind.NULL_AWARE_MARK;
    List<SqlType> keyTypes =
        keyTypes(nullAware ? 1 : random.nextInt(3), random).stream()
            .map(type -> type.holdsPadding() ? SqlType.TEXT : type)
            .toList();
    List<Supplier<Object>> domains =
        keyTypes.stream().map(type -> Rows.keys(type, random)).toList();
    List<List<Object>> probe = Rows.numbered(domains, random.nextInt(120));
    List<List<Object>> build = Rows.numbered(domains, new int[] {0, 1, 4, 60}[random.nextInt(4)]);
    List<JoinKey> keys =
        IntStream.range(0, keyTypes.size())
            .mapToObj(i -> new JoinKey(i, i, !nullAware && random.nextInt(4) == 0))
            .toList();
    JoinModel model = new JoinModel(kind, keys, !nullAware && random.nextBoolean(), probe, build);

    try (OperatorRig rig = new OperatorRig(random, MEMORY)) {
      List<SqlType> types = Rows.concat(keyTypes, List.of(SqlType.INT8));
      PlanNode join = model.plan(rig.id(), rig.input(types, probe), rig.input(types, build));
      if (model.violatesCardinality()) {
        assertThatThrownBy(() -> rig.run(join)).hasMessageContaining("more than one row");
      } else {
        assertThat(counted(rig.run(join))).as(kind.name()).isEqualTo(counted(model.rows()));
      }
    }
  }

  @Property(tries = 60, seed = "2")
  void groupsAgreeWithASortedMap(@ForAll long seed) {
    Random random = new Random(seed);
    List<SqlType> keyTypes = keyTypes(random.nextInt(4), random);
    int width = keyTypes.size();
    List<SqlType> types = Rows.concat(keyTypes, List.of(SqlType.NUMERIC, SqlType.INT8));
    List<List<Object>> rows =
        Rows.numbered(
            types.subList(0, width + 1).stream().map(type -> Rows.keys(type, random)).toList(),
            new int[] {0, 50, 2000, 25_000}[random.nextInt(4)]);
    boolean distinct = random.nextBoolean();
    List<AggregateCall> calls =
        List.of(
            new AggregateCall(
                Signature.of("max", TypeKind.INT8),
                List.of(width + 1),
                false,
                AggregateCall.NO_FILTER,
                SqlType.INT8),
            new AggregateCall(
                Signature.of("count", TypeKind.UNKNOWN),
                List.of(width),
                distinct,
                AggregateCall.NO_FILTER,
                SqlType.INT8));
    Comparator<List<Object>> byKeys =
        Rows.order(IntStream.range(0, width).mapToObj(i -> new SortKey(i, false, false)).toList());
    Map<List<Object>, List<List<Object>>> groups = new TreeMap<>(byKeys);
    if (width == 0) {
      groups.put(List.of(), new ArrayList<>());
    }
    rows.forEach(row -> groups.computeIfAbsent(row, _ -> new ArrayList<>()).add(row));

    try (OperatorRig rig = new OperatorRig(random, MEMORY)) {
      List<List<Object>> result =
          rig.run(
              new PlanNode.Aggregate(
                  rig.id(),
                  rig.input(types, rows),
                  Columns.range(0, width),
                  calls,
                  PlanNode.Aggregate.Phase.WHOLE,
                  Rows.concat(keyTypes, List.of(SqlType.INT8, SqlType.INT8))));

      assertThat(result).hasSize(groups.size());
      for (List<Object> row : result) {
        List<List<Object>> members = groups.remove(row);
        Collection<Object> counted = distinct ? new TreeSet<>(Rows::compare) : new ArrayList<>();
        members.stream()
            .map(member -> member.get(width))
            .filter(Objects::nonNull)
            .forEach(counted::add);
        assertThat(row.subList(width, width + 2))
            .containsExactly(
                members.isEmpty() ? null : members.getLast().getLast(), (long) counted.size());
      }
    }
  }

  @Property(tries = 120, seed = "3")
  void sortingAgreesWithAComparator(@ForAll long seed) {
    Random random = new Random(seed);
    List<SqlType> keyTypes = keyTypes(1 + random.nextInt(3), random);
    List<SqlType> types = Rows.concat(keyTypes, List.of(SqlType.INT8));
    List<List<Object>> rows =
        Rows.numbered(
            keyTypes.stream().map(type -> Rows.keys(type, random)).toList(),
            new int[] {0, 10, 300, 4000}[random.nextInt(4)]);
    List<SortKey> keys =
        IntStream.range(0, types.size())
            .mapToObj(i -> new SortKey(i, random.nextBoolean(), random.nextBoolean()))
            .toList();
    Long limit = random.nextBoolean() ? null : Long.valueOf(1 + random.nextInt(200));

    try (OperatorRig rig = new OperatorRig(random, MEMORY)) {
      PlanNode sort =
          new PlanNode.Sort(
              rig.id(), rig.input(types, rows), keys, new Expr.Literal(limit, SqlType.INT8));

      assertThat(rig.run(sort))
          .isEqualTo(
              rows.stream()
                  .sorted(Rows.order(keys))
                  .limit(limit == null ? rows.size() : limit)
                  .toList());
    }
  }

  @Test
  void aQueryThatOutgrowsMemoryFailsAndFreesWhatItHeld() {
    try (OperatorRig rig = new OperatorRig(new Random(2), 4 << 20)) {
      Expr one = new Expr.Literal(1L, SqlType.INT8);
      PlanNode endless =
          new PlanNode.Generate(
              rig.id(),
              new PlanNode.Values(rig.id(), List.of(), List.of(List.of())),
              List.of(one, new Expr.Literal(Long.MAX_VALUE, SqlType.INT8)),
              List.of(
                  new SetCall(
                      Signature.of("generate_series", TypeKind.INT8, TypeKind.INT8),
                      List.of(0, 1),
                      List.of(SqlType.INT8))),
              false);
      PlanNode sort =
          new PlanNode.Sort(
              rig.id(),
              endless,
              List.of(new SortKey(0, true, true)),
              new Expr.Literal(null, SqlType.INT8));

      assertThatThrownBy(() -> rig.run(sort))
          .satisfies(
              failure ->
                  assertThat(SqlError.from(failure).state()).isEqualTo(SqlState.OUT_OF_MEMORY));
    }
  }

  private static List<SqlType> keyTypes(int count, Random random) {
    return random.ints(count, 0, Rows.KEY_TYPES.size()).mapToObj(Rows.KEY_TYPES::get).toList();
  }

  private static Map<List<Object>, Long> counted(List<List<Object>> rows) {
    return rows.stream().collect(Collectors.groupingBy(row -> row, Collectors.counting()));
  }
}
