package dev.gannet.core.vector;

import dev.gannet.core.type.Bytes;
import java.util.Arrays;

/** Builds a {@link BytesVector}. A value is added whole, or put in a {@link #buffer} and closed. */
public final class BytesVectorBuilder extends VectorBuilder {
  private final ByteSink data = new ByteSink();
  private int[] starts = {};
  private int[] lengths = {};
  private int closed;

  public void add(byte[] from, int start, int length) {
    data.put(from, start, length);
    closeValue();
  }

  /** Where to put the pieces of the next value. */
  public ByteSink buffer() {
    return data;
  }

  /** Adds what was put in the buffer since the last value. */
  public void closeValue() {
    reserve(1);
    starts[size] = closed;
    lengths[size++] = data.size() - closed;
    closed = data.size();
  }

  @Override
  public BytesVector build() {
    return new BytesVector(data.array(), starts, lengths, nulls(), size);
  }

  @Override
  public void clear() {
    super.clear();
    data.truncate(0);
    closed = 0;
  }

  @Override
  void resize() {
    starts = Arrays.copyOf(starts, capacity);
    lengths = Arrays.copyOf(lengths, capacity);
  }

  @Override
  void clearSlot(int row) {
    data.truncate(closed);
    starts[row] = 0;
    lengths[row] = 0;
  }

  @Override
  void addObject(Object value) {
    Bytes bytes = (Bytes) value;
    add(bytes.array(), 0, bytes.length());
  }

  @Override
  void copySlots(FlatVector vector) {
    BytesVector text = (BytesVector) vector;
    for (int i = 0; i < text.size(); i++) {
      int length = text.isNull(i) ? 0 : text.lengths()[i];
      starts[size + i] = data.size();
      lengths[size + i] = length;
      data.put(text.data(), text.starts()[i], length);
    }
    closed = data.size();
  }

  @Override
  long slotBytes() {
    return 8L * capacity + data.array().length;
  }
}
