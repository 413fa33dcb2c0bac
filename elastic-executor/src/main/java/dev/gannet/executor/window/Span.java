package dev.gannet.executor.window;

/** For each row, a range of rows of its partition. A frame is up to three of them, in order. */
record Span(int[] from, int[] to) {
  int length(int row) {
    return to[row] - from[row];
  }
}
