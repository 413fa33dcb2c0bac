package dev.gannet.functions.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gannet.core.vector.BytesVector;
import dev.gannet.core.vector.ConstantVector;
import dev.gannet.core.vector.LongVector;
import dev.gannet.core.vector.Scratch;
import dev.gannet.core.vector.Vector;
import dev.gannet.functions.kernel.Kernel;
import dev.gannet.functions.kernel.Nulls;
import java.util.Arrays;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Tests text against a pattern, which it compiles again only when the pattern changes. */
final class MatchKernel implements Kernel {
  private final Function<String, TextPattern> compiler;
  private final boolean negated;
  private byte[] source = {};
  private @Nullable TextPattern compiled;

  MatchKernel(Function<String, TextPattern> compiler, boolean negated) {
    this.compiler = compiler;
    this.negated = negated;
  }

  @Override
  public Vector apply(Vector[] arguments, int rows, Scratch scratch) {
    BytesVector text = (BytesVector) arguments[0].flatten(scratch);
    boolean[] nulls = Nulls.union(text.nulls(), Nulls.of(arguments[1], scratch), rows, scratch);
    long[] results = scratch.longs(rows);
    if (arguments[1] instanceof ConstantVector constant && !constant.mayHaveNulls()) {
      if (hasValue(text, rows)) {
        pattern((BytesVector) constant.value(), 0).matchAll(text, rows, results);
      }
    } else {
      BytesVector patterns = (BytesVector) arguments[1].flatten(scratch);
      for (int i = 0; i < rows; i++) {
        boolean matches =
            (nulls == null || !nulls[i])
                && pattern(patterns, i).matches(text.data(), text.starts()[i], text.lengths()[i]);
        results[i] = matches ? 1 : 0;
      }
    }
    if (negated) {
      for (int i = 0; i < rows; i++) {
        results[i] ^= 1;
      }
    }
    return new LongVector(results, nulls, rows, 0, 1);
  }

  /** A bad pattern is no error where all of the text is NULL. */
  private static boolean hasValue(BytesVector text, int rows) {
    int row = 0;
    while (row < rows && text.isNull(row)) {
      row++;
    }
    return row < rows;
  }

  private TextPattern pattern(BytesVector patterns, int row) {
    int start = patterns.starts()[row];
    int end = start + patterns.lengths()[row];
    if (compiled == null || !Arrays.equals(source, 0, source.length, patterns.data(), start, end)) {
      byte[] changed = Arrays.copyOfRange(patterns.data(), start, end);
      compiled = compiler.apply(new String(changed, UTF_8));
      source = changed;
    }
    return compiled;
  }
}
