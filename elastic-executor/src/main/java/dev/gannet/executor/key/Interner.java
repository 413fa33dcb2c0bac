package dev.gannet.executor.key;

import dev.gannet.core.vector.ByteSink;
import dev.gannet.executor.memory.QueryMemory;
import dev.gannet.executor.memory.Reservation;
import java.util.Arrays;

/** Numbers distinct byte strings from 0. Once nothing more is added, any thread may look up. */
final class Interner {
  static final int ABSENT = -1;

  private final Reservation reservation;
  private final ByteSink data = new ByteSink();
  private long[] slots = new long[Slots.lengthFor(0)];
  private int[] offsets = new int[slots.length / 2 + 1];
  private int size;

  Interner(QueryMemory memory) {
    reservation = memory.reservation();
  }

  int size() {
    return size;
  }

  /** The string's number, or {@link #ABSENT} if it is new and not to be added. */
  int number(byte[] from, int start, int length, boolean add) {
    long hash = Hashes.ofBytes(from, start, length);
    int mask = slots.length - 1;
    for (int at = Slots.home(hash, slots.length); slots[at] != 0; at = (at + 1) & mask) {
      if (Slots.mayHold(slots[at], hash)) {
        int id = Slots.id(slots[at]);
        if (Arrays.equals(
            data.array(), offsets[id], offsets[id + 1], from, start, start + length)) {
          return id;
        }
      }
    }
    return add ? add(from, start, length, hash) : ABSENT;
  }

  private int add(byte[] from, int start, int length, long hash) {
    int slotCount = size == slots.length / 2 ? Slots.lengthFor(size + 1L) : slots.length;
    if (slotCount != slots.length || length > data.array().length - data.size()) {
      reservation.set(10L * slotCount + 2L * data.array().length + length);
    }
    if (slotCount != slots.length) {
      slots = Slots.resized(slots, slotCount);
      offsets = Arrays.copyOf(offsets, slotCount / 2 + 1);
    }
    data.put(from, start, length);
    offsets[size + 1] = data.size();
    Slots.place(slots, Slots.of(hash, size));
    return size++;
  }

  void release() {
    reservation.set(0);
  }
}
