package dev.gannet.functions.evaluation;

import static java.util.Objects.requireNonNull;

import dev.gannet.core.vector.Scratch;
import dev.gannet.core.vector.Vector;
import org.jspecify.annotations.Nullable;

/**
 * The rows that a node computes, at least one, with what is known for them so far: input columns
 * and shared subexpressions, each in its slot.
 */
final class Frame {
  private final @Nullable Vector[] values;
  private final int size;
  private final Scratch scratch;
  private final @Nullable Narrowing narrowing;

  /** Where the rows are in the frame that they were taken from. */
  @SuppressWarnings("ArrayRecordComponent") // A borrowed selection vector, never compared.
  private record Narrowing(Frame parent, int[] rows) {}

  Frame(int slots, int size, Scratch scratch) {
    this(slots, size, scratch, null);
  }

  private Frame(int slots, int size, Scratch scratch, @Nullable Narrowing narrowing) {
    this.values = new Vector[slots];
    this.size = size;
    this.scratch = scratch;
    this.narrowing = narrowing;
  }

  int size() {
    return size;
  }

  Scratch scratch() {
    return scratch;
  }

  /**
   * A frame of the rows at some ascending positions, which must stay as they are while it is used.
   * A slot is gathered only when it is read.
   */
  Frame narrow(int[] rows, int count) {
    return count == size
        ? this
        : new Frame(values.length, count, scratch, new Narrowing(this, rows));
  }

  /** Takes back the scratch lent since a mark, unless this frame may have kept some in a slot. */
  void leave(Frame narrowed, Scratch.Mark mark) {
    if (narrowed != this) {
      scratch.release(mark);
    }
  }

  /** What a slot holds, or {@code null} if it has not been computed for these rows. */
  @Nullable Vector find(int slot) {
    values[slot] = gather(slot);
    return values[slot];
  }

  Vector get(int slot) {
    return requireNonNull(find(slot));
  }

  void set(int slot, Vector value) {
    values[slot] = value;
  }

  /** Stores nothing in the frames above, which outlive this one's scratch. */
  private @Nullable Vector gather(int slot) {
    if (values[slot] != null || narrowing == null) {
      return values[slot];
    }
    Vector above = narrowing.parent().gather(slot);
    return above == null ? null : above.take(narrowing.rows(), size, scratch);
  }
}
