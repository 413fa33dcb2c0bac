package dev.gannet.functions.aggregate;

import static java.util.Objects.requireNonNull;

import dev.gannet.core.type.Decimals;
import dev.gannet.core.type.Numeric;
import dev.gannet.core.type.TypeKind;
import dev.gannet.core.vector.Decimal128Vector;
import dev.gannet.core.vector.Decimal64Vector;
import dev.gannet.core.vector.FlatVector;
import dev.gannet.core.vector.Gather;
import dev.gannet.core.vector.LongVector;
import dev.gannet.core.vector.NumericVectorBuilder;
import dev.gannet.core.vector.Scratch;
import dev.gannet.functions.arithmetic.ArithmeticErrors;
import dev.gannet.functions.arithmetic.Int128;
import dev.gannet.functions.arithmetic.LongOperand;
import dev.gannet.functions.arithmetic.NarrowDecimals;
import dev.gannet.functions.arithmetic.Numerics;
import dev.gannet.functions.arithmetic.WideDecimals;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Sums integers and numerics exactly.
 *
 * <p>A group's sum is the total of three parts. The narrow part takes 64-bit values without any
 * check, for as long as the bounds of all batches since it was last emptied prove that no group can
 * overflow. Then it is emptied into the wide part, of 128 bits, which also takes large values
 * directly. What does not fit there goes to an object. Most sums only ever have a narrow part.
 */
final class ExactSum extends Reduction {
  private static final long NARROW_LIMIT = Long.MAX_VALUE >> 1;
  private static final int NO_SCALE = -1;

  /** The type of the result: {@code numeric} or {@code bigint}. */
  private final TypeKind kind;

  /**
   * Twice the narrow part, plus 1 if the narrow or wide part has taken a value: the bit that tells
   * zero from NULL then costs no second store, nor a second cache miss.
   */
  private long[] narrow = {};

  /** No narrow part is further than this from zero. */
  private long magnitude;

  /** The high and low halves of each wide part, side by side. */
  private long @Nullable [] wide;

  private @Nullable Numeric @Nullable [] objects;

  /** The scale of all narrow and wide parts. */
  private int scale = NO_SCALE;

  /** Their display scales; {@code null} while every value has shown {@code scale} digits. */
  private byte @Nullable [] shown;

  ExactSum(TypeKind kind) {
    this.kind = kind;
  }

  @Override
  void grow(int from, int to) {
    narrow = Arrays.copyOf(narrow, to);
    wide = wide == null ? null : Arrays.copyOf(wide, Math.multiplyExact(to, 2));
    objects = objects == null ? null : Arrays.copyOf(objects, to);
    shown = shown == null ? null : Arrays.copyOf(shown, to);
  }

  @Override
  void reduce(int[] groups, FlatVector values, Scratch scratch) {
    int rows = values.size();
    NarrowDecimals decimals = NarrowDecimals.of(values, scratch);
    long[] addends = decimals == null ? null : admit(decimals, rows, scratch);
    if (decimals == null || addends == null) {
      reduceWide(groups, values, scratch);
      return;
    }
    noteDisplayScales(groups, decimals.scale(), decimals.displayScales(), rows);
    int done = usesLanes(rows) ? addInLanes(groups, addends, rows, emptyLanes(scratch)) : 0;
    addNarrow(groups, addends, done, rows);
  }

  private void addNarrow(int[] groups, long[] addends, int from, int to) {
    for (int i = from; i < to; i++) {
      add(narrow, groups[i], addends[i]);
    }
  }

  /** Adds the rows that fill all lanes, and counts them. */
  private int addInLanes(int[] groups, long[] addends, int rows, long[] lanes) {
    int i = 0;
    for (; i <= rows - LANES; i += LANES) {
      add(lanes, groups[i] * LANES, addends[i]);
      add(lanes, groups[i + 1] * LANES + 1, addends[i + 1]);
      add(lanes, groups[i + 2] * LANES + 2, addends[i + 2]);
      add(lanes, groups[i + 3] * LANES + 3, addends[i + 3]);
    }
    for (int slot = 0; slot < narrow.length * LANES; slot++) {
      if (lanes[slot] != 0) {
        add(narrow, slot / LANES, lanes[slot] >> 1);
      }
    }
    return i;
  }

  private static void add(long[] slots, int slot, long addend) {
    slots[slot] = (slots[slot] + addend * 2) | 1;
  }

  @Override
  void reduceToOne(FlatVector values, Scratch scratch) {
    int rows = values.size();
    NarrowDecimals decimals = NarrowDecimals.of(values, scratch);
    long[] addends = decimals == null ? null : admit(decimals, rows, scratch);
    if (decimals == null || addends == null) {
      reduceWide(firstGroup(rows, scratch), values, scratch);
      return;
    }
    noteDisplayScales(new int[] {0}, largestDisplayScale(decimals, rows), null, 1);
    add(narrow, 0, total(addends, rows));
  }

  private static long total(long[] addends, int rows) {
    long total = 0;
    for (int i = 0; i < rows; i++) {
      total += addends[i];
    }
    return total;
  }

  private static int largestDisplayScale(NarrowDecimals decimals, int rows) {
    int largest = 0;
    for (int i = 0; i < rows && largest < decimals.scale(); i++) {
      largest = Math.max(largest, decimals.displayScale(i));
    }
    return largest;
  }

  /**
   * Makes room in the narrow parts for some values and gives them at the sums' scale, or gives
   * {@code null} if they are too large.
   */
  private long @Nullable [] admit(NarrowDecimals decimals, int rows, Scratch scratch) {
    raiseScale(decimals.scale());
    LongOperand addends = decimals.at(scale, rows, scratch);
    if (addends == null) {
      return null;
    }
    // Emptying visits every group, so at least as many rows must fit between two emptyings.
    long largest = NARROW_LIMIT / Math.max(rows, capacity());
    if (!addends.isWithin(-largest, largest)) {
      addends = addends.measured(rows);
      if (!addends.isWithin(-largest, largest)) {
        return null;
      }
    }
    long growth = Math.max(-addends.min(), addends.max()) * rows;
    if (growth > NARROW_LIMIT - magnitude) {
      emptyNarrow();
    }
    magnitude += growth;
    return addends.toVector(rows, scratch).values();
  }

  private void emptyNarrow() {
    Int128 register = new Int128();
    for (int group = 0; group < narrow.length; group++) {
      long part = narrow[group] >> 1;
      addWide(group, part >> 63, part, register);
      narrow[group] &= 1;
    }
    magnitude = 0;
  }

  private void reduceWide(int[] groups, FlatVector values, Scratch scratch) {
    Decimal128Vector decimals = WideDecimals.of(values, scratch);
    if (decimals != null) {
      raiseScale(decimals.scale());
      Decimal128Vector addends = WideDecimals.at(decimals, scale, scratch);
      if (addends != null) {
        noteDisplayScales(groups, decimals.scale(), decimals.displayScales(), values.size());
        Int128 register = new Int128();
        for (int i = 0; i < values.size(); i++) {
          addWide(groups[i], addends.high()[i], addends.low()[i], register);
          narrow[groups[i]] |= 1;
        }
        return;
      }
    }
    FlatVector numerics = decimals != null ? decimals : values;
    for (int i = 0; i < values.size(); i++) {
      addObject(groups[i], (Numeric) requireNonNull(numerics.get(i)));
    }
  }

  private void addWide(int group, long high, long low, Int128 register) {
    if (wide == null) {
      wide = new long[Math.multiplyExact(capacity(), 2)];
    }
    if (register.set(wide[2 * group], wide[2 * group + 1]).add(high, low)) {
      wide[2 * group] = register.high();
      wide[2 * group + 1] = register.low();
    } else {
      addObject(group, toObject(group, high, low));
    }
  }

  private void addObject(int group, Numeric value) {
    if (objects == null) {
      objects = new Numeric[capacity()];
    }
    Numeric before = objects[group];
    objects[group] = before == null ? value : Numerics.add(before, value);
  }

  private Numeric toObject(int group, long high, long low) {
    BigDecimal value = new BigDecimal(Decimals.toBigInteger(high, low), scale);
    return Numeric.of(
        value.setScale(shown == null ? scale : shown[group], RoundingMode.UNNECESSARY));
  }

  private void raiseScale(int wanted) {
    if (scale != NO_SCALE && wanted > scale) {
      displayScales();
      emptyNarrow();
      Int128 register = new Int128();
      long[] parts = requireNonNull(wide);
      for (int group = 0; group < narrow.length; group++) {
        if (!register.set(parts[2 * group], parts[2 * group + 1]).scaleUp(wanted - scale)) {
          addObject(group, toObject(group, parts[2 * group], parts[2 * group + 1]));
          register.set(0);
        }
        parts[2 * group] = register.high();
        parts[2 * group + 1] = register.low();
      }
    }
    scale = Math.max(scale, wanted);
  }

  private void noteDisplayScales(int[] groups, int uniform, byte @Nullable [] perRow, int rows) {
    if (shown != null || perRow != null || uniform != scale) {
      byte[] largest = displayScales();
      for (int i = 0; i < rows; i++) {
        int group = groups[i];
        largest[group] = (byte) Math.max(largest[group], perRow == null ? uniform : perRow[i]);
      }
    }
  }

  private byte[] displayScales() {
    if (shown == null) {
      shown = new byte[capacity()];
      for (int group = 0; group < shown.length; group++) {
        shown[group] = (byte) ((narrow[group] & 1) * scale);
      }
    }
    return shown;
  }

  @Override
  public FlatVector result(int[] groups, int count, Scratch scratch) {
    FlatVector sums = objects == null ? scaledSums(groups, count, scratch) : null;
    if (sums == null) {
      sums = objectSums(groups, count);
    }
    if (kind == TypeKind.NUMERIC) {
      return sums;
    } else if (sums instanceof Decimal64Vector integers) {
      return integers.unscaled();
    }
    throw ArithmeticErrors.outOfRange(kind);
  }

  private @Nullable FlatVector scaledSums(int[] groups, int count, Scratch scratch) {
    long[] low = scratch.longs(count);
    boolean[] unseen = scratch.booleans(count);
    long allSeen = 1;
    for (int i = 0; i < count; i++) {
      long slot = narrow[groups[i]];
      low[i] = slot >> 1;
      unseen[i] = (slot & 1) == 0;
      allSeen &= slot;
    }
    boolean[] nulls = allSeen == 0 ? unseen : null;
    byte[] displayScales = Gather.bytes(shown, groups, count, scratch);
    int sumScale = Math.max(scale, 0);
    if (wide == null) {
      return new Decimal64Vector(
          new LongVector(low, nulls, count).measured(), sumScale, displayScales);
    }
    long[] high = scratch.longs(count);
    Int128 sum = new Int128();
    for (int i = 0; i < count; i++) {
      if (!sum.set(low[i]).add(wide[2 * groups[i]], wide[2 * groups[i] + 1])) {
        return null;
      }
      high[i] = sum.high();
      low[i] = sum.low();
    }
    return WideDecimals.narrowed(
        new Decimal128Vector(high, low, sumScale, displayScales, nulls, count));
  }

  private FlatVector objectSums(int[] groups, int count) {
    NumericVectorBuilder sums = new NumericVectorBuilder();
    for (int i = 0; i < count; i++) {
      int group = groups[i];
      Numeric sum = objects == null ? null : objects[group];
      if ((narrow[group] & 1) != 0) {
        Numeric scaled = toObject(group, narrow[group] >> 63, narrow[group] >> 1);
        if (wide != null) {
          scaled = Numerics.add(scaled, toObject(group, wide[2 * group], wide[2 * group + 1]));
        }
        sum = sum == null ? scaled : Numerics.add(sum, scaled);
      }
      sums.addValue(sum);
    }
    return sums.build();
  }

  @Override
  public long retainedBytes() {
    return (long) capacity()
        * (Long.BYTES
            + (wide == null ? 0 : 2 * Long.BYTES)
            + (objects == null ? 0 : ObjectReduction.BYTES_PER_GROUP)
            + (shown == null ? 0 : 1));
  }
}
