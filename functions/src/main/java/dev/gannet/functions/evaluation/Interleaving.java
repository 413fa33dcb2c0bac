package dev.gannet.functions.evaluation;

import dev.gannet.core.type.SqlType;
import dev.gannet.core.vector.ConstantVector;
import dev.gannet.core.vector.Decimal64Vector;
import dev.gannet.core.vector.DoubleVector;
import dev.gannet.core.vector.FlatVector;
import dev.gannet.core.vector.LongVector;
import dev.gannet.core.vector.Scratch;
import dev.gannet.core.vector.Vector;
import dev.gannet.core.vector.VectorBuilder;
import dev.gannet.functions.arithmetic.LongOperand;
import dev.gannet.functions.arithmetic.NarrowDecimals;
import dev.gannet.functions.kernel.Nulls;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Puts together one vector from parts that each give the values of some of its rows. */
final class Interleaving {
  @SuppressWarnings("ArrayRecordComponent") // A borrowed selection vector, never compared.
  private record Part(int[] rows, Vector values) {
    int size() {
      return values.size();
    }
  }

  private final SqlType type;
  private final int size;
  private final Scratch scratch;
  private final List<Part> parts = new ArrayList<>();

  Interleaving(SqlType type, int size, Scratch scratch) {
    this.type = type;
    this.size = size;
    this.scratch = scratch;
  }

  /** Gives the values of the rows at some ascending positions, which are read by {@link #build}. */
  void add(int[] rows, Vector values) {
    parts.add(new Part(rows, values));
  }

  /** The vector, once every row is in exactly one part. */
  Vector build() {
    if (parts.size() == 1) {
      return parts.getFirst().values();
    }
    return switch (type.representation()) {
      case LONG ->
          integers(parts.stream().map(part -> LongOperand.of(part.values(), scratch)).toList());
      case DOUBLE -> doubles();
      case NUMERIC -> decimals();
      case BYTES, INTERVAL -> copied();
    };
  }

  private LongVector integers(List<LongOperand> operands) {
    long[] values = scratch.longs(size);
    long min = Long.MAX_VALUE;
    long max = Long.MIN_VALUE;
    for (int i = 0; i < parts.size(); i++) {
      LongOperand operand = operands.get(i);
      scatter(operand, parts.get(i).rows(), parts.get(i).size(), values);
      min = Math.min(min, operand.min());
      max = Math.max(max, operand.max());
    }
    return new LongVector(values, nulls(), size, min, max);
  }

  private static void scatter(LongOperand from, int[] rows, int count, long[] to) {
    if (from.isConstant()) {
      for (int i = 0; i < count; i++) {
        to[rows[i]] = from.min();
      }
    } else {
      for (int i = 0; i < count; i++) {
        to[rows[i]] = from.values()[i];
      }
    }
  }

  private DoubleVector doubles() {
    double[] values = scratch.doubles(size);
    for (Part part : parts) {
      double[] from = ((DoubleVector) part.values().flatten(scratch)).values();
      for (int i = 0; i < part.size(); i++) {
        values[part.rows()[i]] = from[i];
      }
    }
    return new DoubleVector(values, nulls(), size);
  }

  private FlatVector decimals() {
    List<NarrowDecimals> narrow = new ArrayList<>();
    int scale = 0;
    for (Part part : parts) {
      NarrowDecimals decimals = NarrowDecimals.of(part.values(), scratch);
      if (decimals == null) {
        return copied();
      }
      narrow.add(decimals);
      scale = Math.max(scale, decimals.scale());
    }
    List<LongOperand> aligned = new ArrayList<>();
    boolean uniform = true;
    for (int i = 0; i < parts.size(); i++) {
      NarrowDecimals decimals = narrow.get(i);
      LongOperand operand = decimals.at(scale, parts.get(i).size(), scratch);
      if (operand == null) {
        return copied();
      }
      aligned.add(operand);
      boolean allNull = parts.get(i).values() instanceof ConstantVector c && c.mayHaveNulls();
      uniform &= allNull || (decimals.scale() == scale && decimals.displayScales() == null);
    }
    return new Decimal64Vector(integers(aligned), scale, uniform ? null : displayScales(narrow));
  }

  private byte[] displayScales(List<NarrowDecimals> decimals) {
    byte[] shown = scratch.bytes(size);
    for (int p = 0; p < parts.size(); p++) {
      int[] rows = parts.get(p).rows();
      int count = parts.get(p).size();
      NarrowDecimals part = decimals.get(p);
      for (int i = 0; i < count; i++) {
        shown[rows[i]] = (byte) part.displayScale(i);
      }
    }
    return shown;
  }

  private boolean @Nullable [] nulls() {
    boolean[] nulls = null;
    for (Part part : parts) {
      boolean[] from = Nulls.of(part.values(), scratch);
      if (from != null) {
        nulls = nulls != null ? nulls : Nulls.filled(false, size, scratch);
        for (int i = 0; i < part.size(); i++) {
          nulls[part.rows()[i]] = from[i];
        }
      }
    }
    return nulls;
  }

  /** Lays the parts end to end, then puts the rows in order. */
  private FlatVector copied() {
    VectorBuilder joined = VectorBuilder.of(type);
    joined.reserve(size);
    int[] places = scratch.ints(size);
    for (Part part : parts) {
      for (int i = 0; i < part.size(); i++) {
        places[part.rows()[i]] = joined.size() + i;
      }
      joined.addAll(part.values(), scratch);
    }
    return joined.build().take(places, size, scratch);
  }
}
