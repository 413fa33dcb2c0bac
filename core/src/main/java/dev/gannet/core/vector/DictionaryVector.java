package dev.gannet.core.vector;

import org.jspecify.annotations.Nullable;

/** Rows as positions in a dictionary. A NULL is the code of a NULL entry. */
public record DictionaryVector(Dictionary dictionary, int[] codes, int size) implements Vector {
  @Override
  public boolean mayHaveNulls() {
    return dictionary.entries().mayHaveNulls();
  }

  @Override
  public boolean isNull(int row) {
    return dictionary.entries().isNull(codes[row]);
  }

  @Override
  public @Nullable Object get(int row) {
    return dictionary.entries().get(codes[row]);
  }

  @Override
  public FlatVector flatten(Scratch scratch) {
    return dictionary.entries().take(codes, size, scratch);
  }

  @Override
  public DictionaryVector take(int[] rows, int count, Scratch scratch) {
    return new DictionaryVector(dictionary, Gather.ints(codes, rows, count, scratch), count);
  }
}
