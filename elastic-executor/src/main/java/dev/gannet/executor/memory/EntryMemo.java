package dev.gannet.executor.memory;

import dev.gannet.core.vector.Dictionary;
import dev.gannet.core.vector.DictionaryVector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Remembers a number for each entry of the dictionary in use, when enough rows make that pay. */
public final class EntryMemo {
  /** The number of an entry that has none yet. */
  public static final int UNSEEN = -2;

  private static final int ENTRIES_PER_ROW = 16;

  private @Nullable Dictionary dictionary;
  private int @Nullable [] numbers;
  private long rows;

  /**
   * The numbers by code, for the caller to read and fill; null while the dictionary is too large.
   */
  @SuppressWarnings("ReferenceEquality") // A dictionary's identity is what may be remembered.
  public int @Nullable [] numbersFor(DictionaryVector coded) {
    if (coded.dictionary() != dictionary) {
      dictionary = coded.dictionary();
      numbers = null;
      rows = 0;
    }
    rows += coded.size();
    if (numbers == null && coded.dictionary().size() <= rows * ENTRIES_PER_ROW) {
      numbers = new int[coded.dictionary().size()];
      Arrays.fill(numbers, UNSEEN);
    }
    return numbers;
  }
}
