package dev.gannet.metadata.layout;

import static java.util.Objects.requireNonNull;

import com.apple.foundationdb.tuple.Tuple;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.storage.ColumnBounds;
import dev.gannet.core.storage.ColumnStatistics;
import dev.gannet.core.storage.DataFile;
import dev.gannet.core.storage.InlineRows;
import dev.gannet.core.type.Bytes;
import dev.gannet.core.type.Interval;
import dev.gannet.core.type.Numeric;
import dev.gannet.metadata.StoredFile;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/**
 * A change to a storage, as a tuple of actions that each start with their kind. Changes add up by
 * concatenation.
 */
public final class ChangeCodec {
  private static final int ADD_FILE = 1;
  private static final int DELETE_ROWS = 2;
  private static final int COMPACT = 3;

  private static final int PARQUET = 1;
  private static final int INLINE = 2;

  private static final int NUMERIC = 1;
  private static final int INTERVAL = 2;

  private ChangeCodec() {}

  public static Tuple encode(List<? extends Action> actions) {
    return Tuple.fromStream(actions.stream().map(ChangeCodec::encodeAction));
  }

  public static List<Action> decode(Tuple change) {
    return Tuples.records(change).map(ChangeCodec::decodeAction).toList();
  }

  /** The compaction that a log entry is, if it is one. A compaction is its entry's only action. */
  public static Optional<Action.Compact> decodeCompaction(Tuple change) {
    return Tuples.records(change)
        .limit(1)
        .filter(action -> action.getLong(0) == COMPACT)
        .map(action -> (Action.Compact) decodeAction(action))
        .findFirst();
  }

  private static Tuple encodeAction(Action action) {
    return switch (action) {
      case Action.AddFile(StoredFile file) -> Tuple.from(ADD_FILE, encodeFile(file));
      case Action.DeleteRows(long file, RoaringBitmap positions) ->
          Tuple.from(DELETE_ROWS, file, encodePositions(positions));
      case Action.Compact(var inputs, var outputs) ->
          Tuple.from(
              COMPACT,
              Tuple.fromStream(
                  inputs.stream()
                      .map(
                          input ->
                              Tuple.from(
                                  input.file(), input.rows(), encodePositions(input.skipped())))),
              Tuple.fromStream(outputs.stream().map(ChangeCodec::encodeFile)));
    };
  }

  private static Action decodeAction(Tuple action) {
    return switch (Tuples.integer(action, 0)) {
      case ADD_FILE -> new Action.AddFile(decodeFile(action.getNestedTuple(1)));
      case DELETE_ROWS ->
          new Action.DeleteRows(action.getLong(1), decodePositions(action.getBytes(2)));
      case COMPACT ->
          new Action.Compact(
              Tuples.records(action.getNestedTuple(1))
                  .map(
                      input ->
                          new Action.Compact.Input(
                              input.getLong(0),
                              input.getLong(1),
                              decodePositions(input.getBytes(2))))
                  .toList(),
              Tuples.records(action.getNestedTuple(2)).map(ChangeCodec::decodeFile).toList());
      default -> throw Tuples.unknown("action", action.get(0));
    };
  }

  private static byte[] encodePositions(RoaringBitmap positions) {
    if (positions.isEmpty()) {
      return new byte[0];
    }
    RoaringBitmap smallest = positions.clone();
    smallest.runOptimize();
    byte[] bytes = new byte[smallest.serializedSizeInBytes()];
    smallest.serialize(ByteBuffer.wrap(bytes));
    return bytes;
  }

  private static RoaringBitmap decodePositions(byte[] bytes) {
    RoaringBitmap positions = new RoaringBitmap();
    try {
      if (bytes.length > 0) {
        positions.deserialize(ByteBuffer.wrap(bytes));
      }
    } catch (IOException e) {
      throw SqlError.of(SqlState.DATA_CORRUPTED, "a bitmap of deleted rows is damaged").causedBy(e);
    }
    return positions;
  }

  private static Tuple encodeFile(StoredFile file) {
    DataFile data = file.data();
    Tuple head =
        Tuple.from(file.id(), encodePositions(file.deleted()), data.location(), data.bucket());
    return head.addAll(
        switch (data.format()) {
          case INLINE ->
              Tuple.from(INLINE, data.checksum(), requireNonNull(data.content()).array());
          case PARQUET ->
              Tuple.from(
                  PARQUET,
                  data.checksum(),
                  data.bytes(),
                  data.rowGroups(),
                  Tuple.fromStream(
                      data.statistics().entrySet().stream()
                          .sorted(Map.Entry.comparingByKey())
                          .map(column -> encodeColumn(column.getKey(), column.getValue()))));
        });
  }

  private static StoredFile decodeFile(Tuple file) {
    String location = file.getString(2);
    int bucket = Tuples.integer(file, 3);
    int checksum = Tuples.integer(file, 5);
    DataFile data =
        switch (Tuples.integer(file, 4)) {
          case INLINE ->
              InlineRows.file(location, bucket, verified(file.getBytes(6), checksum, location));
          case PARQUET ->
              new DataFile(
                  location,
                  DataFile.Format.PARQUET,
                  bucket,
                  file.getLong(6),
                  checksum,
                  Tuples.numbers(file.getNestedTuple(7)).map(Math::toIntExact).toList(),
                  Tuples.records(file.getNestedTuple(8))
                      .collect(
                          Collectors.toUnmodifiableMap(
                              column -> Tuples.integer(column, 0), ChangeCodec::decodeColumn)));
          default -> throw Tuples.unknown("file format", file.get(4));
        };
    return new StoredFile(file.getLong(0), data, decodePositions(file.getBytes(1)));
  }

  private static Bytes verified(byte[] content, int checksum, String location) {
    CRC32C crc = new CRC32C();
    crc.update(content);
    if ((int) crc.getValue() != checksum) {
      throw SqlError.of(SqlState.DATA_CORRUPTED, "inline file \"%s\" is damaged", location)
          .detail("Its checksum is not the one that was committed.");
    }
    return Bytes.wrap(content);
  }

  private static Tuple encodeColumn(int id, ColumnStatistics statistics) {
    ColumnBounds bounds = statistics.bounds();
    return Tuple.from(
        id,
        bounds.rows(),
        bounds.nulls(),
        encodeValue(bounds.min()),
        encodeValue(bounds.max()),
        statistics.storedBytes(),
        statistics.distinctSketch().array());
  }

  private static ColumnStatistics decodeColumn(Tuple column) {
    return new ColumnStatistics(
        new ColumnBounds(
            column.getLong(1), column.getLong(2), decodeValue(column, 3), decodeValue(column, 4)),
        column.getLong(5),
        Bytes.wrap(column.getBytes(6)));
  }

  private static @Nullable Object encodeValue(@Nullable Object value) {
    return switch (value) {
      case null -> null;
      case Long _, Double _ -> value;
      case Bytes bytes -> bytes.array();
      case Numeric(var kind, var decimal) ->
          Tuple.from(NUMERIC, kind.name(), decimal.unscaledValue().toByteArray(), decimal.scale());
      case Interval(int months, int days, long micros) ->
          Tuple.from(INTERVAL, months, days, micros);
      default -> throw SqlError.internal("not a SQL value: %s", value.getClass());
    };
  }

  private static @Nullable Object decodeValue(Tuple column, int index) {
    return switch (column.get(index)) {
      case null -> null;
      case Long value -> value;
      case Double value -> value;
      case byte[] bytes -> Bytes.wrap(bytes);
      default -> decodeComposite(column.getNestedTuple(index));
    };
  }

  private static Object decodeComposite(Tuple value) {
    return switch (Tuples.integer(value, 0)) {
      case NUMERIC ->
          new Numeric(
              Numeric.Kind.valueOf(value.getString(1)),
              new BigDecimal(new BigInteger(value.getBytes(2)), Tuples.integer(value, 3)));
      case INTERVAL ->
          new Interval(Tuples.integer(value, 1), Tuples.integer(value, 2), value.getLong(3));
      default -> throw Tuples.unknown("kind of value", value.get(0));
    };
  }
}
