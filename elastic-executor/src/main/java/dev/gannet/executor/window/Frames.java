package dev.gannet.executor.window;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.plan.SortKey;
import dev.gannet.core.plan.WindowFrame;
import dev.gannet.core.plan.WindowFrame.Bound;
import dev.gannet.core.plan.WindowFrame.Place;
import dev.gannet.core.type.Interval;
import dev.gannet.core.type.Numeric;
import dev.gannet.core.vector.FlatVector;
import dev.gannet.core.vector.Scratch;
import dev.gannet.core.vector.Vector;
import dev.gannet.executor.sort.RowOrder;
import dev.gannet.executor.sort.Runs;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;

/** Finds each row's frame. */
final class Frames {
  private static final Interval NO_TIME = new Interval(0, 0, 0);

  private final Partitions rows;
  private final Runs partitions;
  private final Runs peers;
  private final WindowFrame frame;
  private final List<SortKey> order;

  Frames(Partitions rows, WindowFrame frame, List<SortKey> order) {
    this.rows = rows;
    this.partitions = rows.runs();
    this.peers = rows.peers();
    this.frame = frame;
    this.order = order;
  }

  List<Span> spans() {
    int[] from = positions(frame.start(), false);
    int[] to = positions(frame.end(), true);
    Arrays.setAll(to, row -> Math.max(from[row], to[row]));
    Span whole = new Span(from, to);
    IntUnaryOperator first = row -> from[row];
    IntUnaryOperator end = row -> to[row];
    return switch (frame.exclusion()) {
      case NO_OTHERS -> List.of(whole);
      case CURRENT_ROW -> List.of(part(whole, first, row -> row), part(whole, row -> row + 1, end));
      case GROUP -> List.of(part(whole, first, peers::start), part(whole, peers::end, end));
      case TIES ->
          List.of(
              part(whole, first, peers::start),
              part(whole, row -> row, row -> row + 1),
              part(whole, peers::end, end));
    };
  }

  private Span part(Span whole, IntUnaryOperator from, IntUnaryOperator to) {
    return new Span(
        perRow(row -> Math.clamp(from.applyAsInt(row), whole.from()[row], whole.to()[row])),
        perRow(row -> Math.clamp(to.applyAsInt(row), whole.from()[row], whole.to()[row])));
  }

  /** For a start the first row within the bound, and for an end the first row after it. */
  private int[] positions(Bound bound, boolean isEnd) {
    int after = isEnd ? 1 : 0;
    return switch (bound.place()) {
      case UNBOUNDED_PRECEDING -> perRow(partitions::start);
      case UNBOUNDED_FOLLOWING -> perRow(partitions::end);
      case CURRENT_ROW ->
          frame.unit() == WindowFrame.Unit.ROWS
              ? perRow(row -> row + after)
              : perRow(row -> peers.starts()[peers.ofRow()[row] + after]);
      case PRECEDING, FOLLOWING -> {
        checkOffsets(bound, isEnd ? "ending" : "starting");
        yield frame.unit() == WindowFrame.Unit.RANGE
            ? byValue(bound, after)
            : byCount(bound, after);
      }
    };
  }

  private int[] byCount(Bound bound, int after) {
    long[] offsets = rows.integers(bound.offset()).values();
    int sign = bound.place() == Place.PRECEDING ? -1 : 1;
    int[] groups = peers.ofRow();
    return perRow(
        row -> {
          long shift = sign * Math.min(offsets[row], Integer.MAX_VALUE) + after;
          if (frame.unit() == WindowFrame.Unit.ROWS) {
            return Math.clamp(row + shift, partitions.start(row), partitions.end(row));
          }
          int last = groups[partitions.end(row) - 1];
          return peers
              .starts()[Math.clamp(groups[row] + shift, groups[partitions.start(row)], last + 1)];
        });
  }

  /** The edges rise with the rows, so one pass over each partition finds them all. */
  private int[] byValue(Bound bound, int after) {
    SortKey key = order.getFirst();
    RowOrder byKey = new RowOrder(List.of(key.on(frame.rangeKey())), rows.types());
    FlatVector[] keys = byKey.keysOf(rows.rows(), Scratch.OWNED);
    FlatVector[] edges = {rows.rows().column(bound.edge()).flatten(Scratch.OWNED)};
    int[] positions = new int[rows.size()];
    int position = 0;
    for (int row = 0; row < positions.length; row++) {
      position = Math.max(position, partitions.start(row));
      while (position < partitions.end(row) && byKey.compare(keys, position, edges, row) < after) {
        position++;
      }
      positions[row] = position;
    }
    return positions;
  }

  private void checkOffsets(Bound bound, String which) {
    Vector offsets = rows.rows().column(bound.offset());
    for (int partition = 0; partition < partitions.count(); partition++) {
      Object offset = offsets.get(partitions.starts()[partition]);
      if (offset == null) {
        throw SqlError.of(
            SqlState.NULL_VALUE_NOT_ALLOWED, "frame %s offset must not be null", which);
      } else if (!isSize(offset) && frame.unit() != WindowFrame.Unit.RANGE) {
        throw SqlError.of(
            SqlState.INVALID_PRECEDING_OR_FOLLOWING_SIZE,
            "frame %s offset must not be negative",
            which);
      } else if (!isSize(offset)) {
        throw SqlError.of(
            SqlState.INVALID_PRECEDING_OR_FOLLOWING_SIZE,
            "invalid preceding or following size in window function");
      }
    }
  }

  private static boolean isSize(Object offset) {
    return switch (offset) {
      case Interval span -> span.compareTo(NO_TIME) >= 0;
      case Numeric number ->
          number.isFinite() ? number.decimal().signum() >= 0 : number.equals(Numeric.INFINITY);
      default -> ((Number) offset).doubleValue() >= 0;
    };
  }

  private int[] perRow(IntUnaryOperator position) {
    int[] positions = new int[rows.size()];
    Arrays.setAll(positions, position);
    return positions;
  }
}
