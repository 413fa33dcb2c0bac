package dev.gannet.functions.evaluation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gannet.core.expression.Comparison;
import dev.gannet.core.expression.Expr;
import dev.gannet.core.expression.Form;
import dev.gannet.core.expression.Signature;
import dev.gannet.core.storage.ColumnBounds;
import dev.gannet.core.type.Bytes;
import dev.gannet.core.type.Numeric;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.type.TypeKind;
import dev.gannet.core.vector.Batch;
import dev.gannet.core.vector.Dictionary;
import dev.gannet.core.vector.DictionaryVector;
import dev.gannet.core.vector.LongVector;
import dev.gannet.core.vector.Scratch;
import dev.gannet.core.vector.Vector;
import dev.gannet.functions.RandomVectors;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class EvaluationTest {
  private static final Expr X = new Expr.Column(0, SqlType.INT4);

  private final Scratch scratch = Scratch.poisoning();

  @Test
  void aFunctionOfOneCodedColumnIsComputedOncePerDictionary() {
    Projection projection = Projection.compile(List.of(call("*", X, integer(10))));
    Dictionary dictionary = dictionary(1, 2, 3);

    Vector first = projection.apply(coded(dictionary, 2, 0, 2), scratch).column(0);
    Vector second = projection.apply(coded(dictionary, 1), scratch).column(0);

    assertThat(RandomVectors.read(first)).containsExactly(30L, 10L, 30L);
    assertThat(RandomVectors.read(second)).containsExactly(20L);
    assertThat(((DictionaryVector) second).dictionary())
        .isSameAs(((DictionaryVector) first).dictionary());
  }

  @Test
  void aDictionaryLargerThanABatchWaitsForEnoughRows() {
    Dictionary dictionary = dictionary(LongStream.range(0, 5000).toArray());
    Projection projection = Projection.compile(List.of(call("+", X, integer(1))));
    Condition condition = Condition.compile(compare(Comparison.GT, X, integer(4997)));
    Batch many = coded(dictionary, IntStream.range(2000, 5000).toArray());

    assertThat(projection.apply(coded(dictionary, 7), scratch).column(0))
        .isInstanceOf(LongVector.class);
    Vector sums = projection.apply(many, scratch).column(0);
    assertThat(sums).isInstanceOf(DictionaryVector.class);
    assertThat(sums.get(2999)).isEqualTo(5000L);
    int[] rows = new int[many.size()];
    assertThat(Arrays.copyOf(rows, condition.select(many, rows, scratch))).hasSize(2);
    assertThat(rows).startsWith(2998, 2999);
  }

  @Test
  void anEntryFailsOnlyTheRowsThatUseIt() {
    Projection projection = Projection.compile(List.of(call("/", integer(6), X)));
    Dictionary dictionary = dictionary(0, 2, 3);

    assertThat(RandomVectors.read(projection.apply(coded(dictionary, 1, 2), scratch).column(0)))
        .containsExactly(3L, 2L);
    assertThatThrownBy(() -> projection.apply(coded(dictionary, 1, 0), scratch))
        .hasMessage("division by zero");
  }

  @Test
  void aCommonSubexpressionIsOneVector() {
    Batch input = new Batch(new Vector[] {dictionary(1, 2).entries()}, 2);
    Batch output =
        Projection.compile(List.of(call("*", X, X), call("*", X, X))).apply(input, scratch);

    assertThat(output.column(1)).isSameAs(output.column(0));
  }

  @Test
  void foldingLeavesAFailingConstantForRowsToReach() {
    Expr failing = call("/", integer(1), integer(0));

    assertThat(Folding.fold(call("+", failing, call("+", integer(1), integer(2)))))
        .isEqualTo(call("+", failing, integer(3)));
    assertThatThrownBy(() -> Folding.evaluate(failing)).hasMessage("division by zero");
    assertThat(
            Projection.compile(List.of(failing)).apply(new Batch(new Vector[0], 0), scratch).size())
        .isZero();
  }

  @Test
  void onlyNarrowingCastsAndPartialFunctionsCanFail() {
    assertThat(Effects.canFail(compare(Comparison.LT, cast(X, SqlType.INT8), integer(1))))
        .isFalse();
    assertThat(Effects.canFail(cast(X, SqlType.INT2))).isTrue();
    assertThat(Effects.canFail(compare(Comparison.LT, call("/", X, X), integer(1)))).isTrue();
  }

  @Test
  void pruningSeesThroughCastsThatKeepOrder() {
    ColumnBounds bounds = new ColumnBounds(10, 0, 9L, 10L);
    Expr limit = new Expr.Literal(Numeric.of(105, 1), SqlType.NUMERIC);
    Expr nine = new Expr.Literal(Bytes.of("9"), SqlType.TEXT);

    assertThat(
            Pruning.mayMatch(compare(Comparison.GT, cast(X, SqlType.NUMERIC), limit), _ -> bounds))
        .isFalse();
    assertThat(
            Pruning.mayMatch(compare(Comparison.LT, cast(X, SqlType.NUMERIC), limit), _ -> bounds))
        .isTrue();
    assertThat(Pruning.mayMatch(compare(Comparison.LT, cast(X, SqlType.TEXT), nine), _ -> bounds))
        .isTrue();
  }

  private static Expr integer(long value) {
    return new Expr.Literal(value, SqlType.INT4);
  }

  private static Expr call(String name, Expr left, Expr right) {
    return new Expr.Apply(
        Signature.of(name, TypeKind.INT4, TypeKind.INT4), List.of(left, right), SqlType.INT4);
  }

  private static Expr compare(Comparison comparison, Expr left, Expr right) {
    return new Expr.Apply(comparison, List.of(left, right), SqlType.BOOL);
  }

  private static Expr cast(Expr argument, SqlType type) {
    return new Expr.Apply(Form.CAST, List.of(argument), type);
  }

  private static Dictionary dictionary(long... entries) {
    return new Dictionary(new LongVector(entries, null, entries.length));
  }

  private static Batch coded(Dictionary dictionary, int... codes) {
    return new Batch(
        new Vector[] {new DictionaryVector(dictionary, codes, codes.length)}, codes.length);
  }
}
