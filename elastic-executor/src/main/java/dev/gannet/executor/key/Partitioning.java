package dev.gannet.executor.key;

import dev.gannet.core.vector.Scratch;
import java.util.Arrays;

/**
 * Row numbers sorted by partition, each partition's in their first order.
 *
 * @param starts where each partition begins in {@code rows}, and then where the last ends
 */
public record Partitioning(int[] rows, int[] starts) {
  /** Sorts rows by their partitions. A row with a negative partition is left out. */
  public static Partitioning of(int[] partitionOfRow, int size, int partitions, Scratch scratch) {
    int[] starts = scratch.ints(partitions + 2);
    Arrays.fill(starts, 0, partitions + 2, 0);
    for (int i = 0; i < size; i++) {
      if (partitionOfRow[i] >= 0) {
        starts[partitionOfRow[i] + 2]++;
      }
    }
    for (int partition = 2; partition < partitions + 2; partition++) {
      starts[partition] += starts[partition - 1];
    }
    // Filling moves each partition's cursor to the start of the next, one place on.
    int[] rows = scratch.ints(size);
    for (int i = 0; i < size; i++) {
      if (partitionOfRow[i] >= 0) {
        rows[starts[partitionOfRow[i] + 1]++] = i;
      }
    }
    return new Partitioning(rows, starts);
  }

  public int size(int partition) {
    return starts[partition + 1] - starts[partition];
  }

  /** A selection vector of some of a partition's rows. */
  public int[] select(int partition, int from, int count, Scratch scratch) {
    int[] selected = scratch.ints(count);
    System.arraycopy(rows, starts[partition] + from, selected, 0, count);
    return selected;
  }
}
