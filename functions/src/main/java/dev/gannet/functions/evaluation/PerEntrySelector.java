package dev.gannet.functions.evaluation;

import dev.gannet.core.vector.Dictionary;
import dev.gannet.core.vector.DictionaryVector;
import dev.gannet.core.vector.Scratch;

/** Tests one coded column once per entry, and then selects its rows by their codes. */
final class PerEntrySelector implements Selector {
  private final Selector selector;
  private final int slot;
  private final DictionaryMemory<byte[]> memory;

  PerEntrySelector(Selector selector, Slots slots, int slot) {
    this.selector = selector;
    this.slot = slot;
    this.memory = new DictionaryMemory<>(slots, slot, this::testEntries);
  }

  @Override
  public int select(Frame frame, int[] rows) {
    if (frame.get(slot) instanceof DictionaryVector coded) {
      byte[] passes = memory.recall(coded, frame.scratch());
      if (passes != null) {
        return selectCodes(coded.codes(), coded.size(), passes, rows);
      }
    }
    return selector.select(frame, rows);
  }

  private static int selectCodes(int[] codes, int size, byte[] passes, int[] rows) {
    int count = 0;
    for (int i = 0; i < size; i++) {
      rows[count] = i;
      count += passes[codes[i]];
    }
    return count;
  }

  private byte[] testEntries(Dictionary dictionary, Scratch scratch) {
    byte[] passes = new byte[dictionary.size()];
    memory.forEachFrame(
        dictionary,
        scratch,
        (entries, firstCode) -> {
          int[] selected = scratch.ints(entries.size());
          int count = selector.select(entries, selected);
          for (int i = 0; i < count; i++) {
            passes[firstCode + selected[i]] = 1;
          }
        });
    return passes;
  }
}
