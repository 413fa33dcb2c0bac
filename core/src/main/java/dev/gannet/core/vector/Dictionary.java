package dev.gannet.core.vector;

/**
 * The entries that codes stand for. They never change and are never borrowed, so work done per
 * entry may be remembered under the dictionary's identity. Entries may repeat, be NULL, or be used
 * by no row that a query selects: an error on such an entry is not the query's error.
 */
public final class Dictionary {
  private final FlatVector entries;

  public Dictionary(FlatVector entries) {
    this.entries = entries;
  }

  public FlatVector entries() {
    return entries;
  }

  public int size() {
    return entries.size();
  }
}
