package dev.gannet.metadata.snapshot;

import dev.gannet.metadata.StoredFile;
import dev.gannet.metadata.layout.Action;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.roaringbitmap.IntIterator;
import org.roaringbitmap.PeekableIntIterator;
import org.roaringbitmap.RoaringBitmap;

/** Where one compaction moved each row. */
public final class AddressMap {
  /** An input, and how many rows of the outputs come before its first. */
  private record Source(Action.Compact.Input input, long start) {}

  private final Map<Long, Source> sources = new HashMap<>();
  private final List<StoredFile> outputs;

  /** How many rows come before each output, and then before the end. */
  private final long[] starts;

  AddressMap(Action.Compact compaction) {
    long start = 0;
    for (Action.Compact.Input input : compaction.inputs()) {
      sources.put(input.file(), new Source(input, start));
      start += input.rows() - input.skipped().getLongCardinality();
    }
    outputs = compaction.outputs();
    starts = new long[outputs.size() + 1];
    for (int i = 0; i < outputs.size(); i++) {
      starts[i + 1] = starts[i] + outputs.get(i).data().rows();
    }
  }

  /** Whether the compaction replaced a file. */
  public boolean moves(long file) {
    return sources.containsKey(file);
  }

  /**
   * The addresses that these rows have afterwards. One that the compaction skipped keeps its old
   * address, whose file is gone: it reads as deleted.
   */
  public Map<Long, RoaringBitmap> translate(Map<Long, RoaringBitmap> rows) {
    Map<Long, RoaringBitmap> moved = new HashMap<>();
    rows.forEach(
        (file, positions) -> {
          Source source = sources.get(file);
          if (source == null) {
            moved.put(file, positions);
            return;
          }
          RoaringBitmap lost = RoaringBitmap.and(positions, source.input().skipped());
          if (!lost.isEmpty()) {
            moved.put(file, lost);
          }
          move(source, RoaringBitmap.andNot(positions, lost), moved);
        });
    return moved;
  }

  private void move(Source source, RoaringBitmap positions, Map<Long, RoaringBitmap> moved) {
    PeekableIntIterator skipped = source.input().skipped().getIntIterator();
    long shift = source.start();
    int output = -1;
    RoaringBitmap target = new RoaringBitmap();
    for (IntIterator rows = positions.getIntIterator(); rows.hasNext(); ) {
      int position = rows.next();
      while (skipped.hasNext() && skipped.peekNext() < position) {
        skipped.next();
        shift--;
      }
      long place = position + shift;
      if (place >= starts[output + 1]) {
        int found = Arrays.binarySearch(starts, place);
        output = found >= 0 ? found : -found - 2;
        target = moved.computeIfAbsent(outputs.get(output).id(), _ -> new RoaringBitmap());
      }
      target.add((int) (place - starts[output]));
    }
  }
}
