package dev.gannet.functions.evaluation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.expression.Expr;
import dev.gannet.core.expression.Signature;
import dev.gannet.core.storage.ColumnBounds;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.type.Values;
import dev.gannet.core.vector.Batch;
import dev.gannet.core.vector.Scratch;
import dev.gannet.core.vector.Vector;
import dev.gannet.functions.RandomVectors;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Holds random expressions over every vector form against a row-at-a-time interpreter. */
class EvaluationPropertyTest {
  private static final int SEEDS = Integer.getInteger("gannet.seeds", 1500);
  private static final int ROWS = 12;

  private final Scratch scratch = Scratch.poisoning();

  @Test
  void projectionsAgreeWithTheInterpreter() {
    for (int seed = 0; seed < SEEDS; seed++) {
      Random random = new Random(seed);
      RandomVectors vectors = new RandomVectors(random);
      RandomExpressions expressions = new RandomExpressions(random);
      List<Expr> outputs =
          Stream.generate(() -> expressions.of(vectors.pick(RandomExpressions.TYPES), 3))
              .limit(3)
              .toList();
      Projection projection = Projection.compile(outputs);
      for (int round = 0; round < 3; round++) {
        List<RowInterpreter> rows = rowsWithoutErrors(vectors, outputs);
        if (!rows.isEmpty()) {
          Scratch.Mark mark = scratch.mark();
          Batch result = projection.apply(batch(vectors, rows), scratch);
          for (int i = 0; i < outputs.size(); i++) {
            Expr output = outputs.get(i);
            assertThat(RandomVectors.read(result.column(i)))
                .as("seed %d: %s", seed, output)
                .isEqualTo(rows.stream().map(row -> row.evaluate(output)).toList());
          }
          scratch.release(mark);
        }
      }
    }
  }

  @Test
  void conditionsSelectTheTrueRowsAndPruningKeepsThem() {
    int pruned = 0;
    for (int seed = 0; seed < SEEDS; seed++) {
      Random random = new Random(seed);
      RandomVectors vectors = new RandomVectors(random);
      Expr filter = new RandomExpressions(random).of(SqlType.BOOL, 1 + seed % 3);
      Condition condition = Condition.compile(filter);
      for (int round = 0; round < 3; round++) {
        List<RowInterpreter> rows = rowsWithoutErrors(vectors, List.of(filter));
        if (!rows.isEmpty()) {
          int[] selected = new int[rows.size()];
          int count = condition.select(batch(vectors, rows), selected, scratch);
          assertThat(Arrays.copyOf(selected, count))
              .as("seed %d: %s", seed, filter)
              .isEqualTo(
                  IntStream.range(0, rows.size())
                      .filter(i -> RowInterpreter.isTrue(rows.get(i).evaluate(filter)))
                      .toArray());
          if (!Pruning.mayMatch(filter, index -> bounds(column(rows, index)))) {
            assertThat(count).as("seed %d prunes %s", seed, filter).isZero();
            pruned++;
          }
        }
      }
    }
    assertThat(pruned).isGreaterThan(SEEDS / 4);
  }

  @Test
  void arithmeticFailsWhereTheInterpreterDoes() {
    for (int seed = 0; seed < SEEDS; seed++) {
      RandomVectors vectors = new RandomVectors(new Random(seed));
      SqlType type = vectors.pick(List.of(SqlType.INT4, SqlType.INT8, SqlType.NUMERIC));
      int column = 2 * RandomExpressions.TYPES.indexOf(type);
      Expr call =
          new Expr.Apply(
              Signature.of(
                  vectors.pick(List.of("+", "-", "*", "/", "%")), type.kind(), type.kind()),
              List.of(new Expr.Column(column, type), new Expr.Column(column + 1, type)),
              type);
      List<RowInterpreter> rows = rows(vectors);
      Batch input = batch(vectors, rows);
      Projection projection = Projection.compile(List.of(call));
      if (rows.stream().allMatch(row -> succeeds(row, List.of(call)))) {
        assertThat(RandomVectors.read(projection.apply(input, Scratch.poisoning()).column(0)))
            .as("seed %d", seed)
            .isEqualTo(rows.stream().map(row -> row.evaluate(call)).toList());
      } else {
        assertThatThrownBy(() -> projection.apply(input, Scratch.poisoning()), "seed %d", seed)
            .isInstanceOf(SqlError.class);
      }
    }
  }

  private static List<RowInterpreter> rows(RandomVectors vectors) {
    List<List<Object>> columns =
        IntStream.range(0, RandomExpressions.COLUMNS)
            .mapToObj(column -> vectors.values(RandomExpressions.typeOf(column), ROWS))
            .toList();
    return IntStream.range(0, ROWS)
        .mapToObj(i -> new RowInterpreter(columns.stream().map(column -> column.get(i)).toList()))
        .toList();
  }

  /** These rows still hold values on which a branch that they do not reach would fail. */
  private static List<RowInterpreter> rowsWithoutErrors(RandomVectors vectors, List<Expr> outputs) {
    return rows(vectors).stream().filter(row -> succeeds(row, outputs)).toList();
  }

  private static boolean succeeds(RowInterpreter row, List<Expr> outputs) {
    try {
      outputs.forEach(row::evaluate);
      return true;
    } catch (SqlError _) {
      return false;
    }
  }

  private static List<Object> column(List<RowInterpreter> rows, int index) {
    return rows.stream().map(row -> row.row().get(index)).toList();
  }

  private static Batch batch(RandomVectors vectors, List<RowInterpreter> rows) {
    Vector[] columns = new Vector[RandomExpressions.COLUMNS];
    Arrays.setAll(columns, i -> vectors.vector(RandomExpressions.typeOf(i), column(rows, i)));
    return new Batch(columns, rows.size());
  }

  private static ColumnBounds bounds(List<Object> column) {
    List<Object> values = column.stream().filter(Objects::nonNull).toList();
    return new ColumnBounds(
        column.size(),
        column.size() - values.size(),
        values.stream().min(Values::compare).orElse(null),
        values.stream().max(Values::compare).orElse(null));
  }
}
