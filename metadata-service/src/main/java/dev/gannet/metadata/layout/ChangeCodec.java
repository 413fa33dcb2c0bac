package dev.gannet.metadata.layout;

import com.apple.foundationdb.tuple.Tuple;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.storage.ColumnBounds;
import dev.gannet.core.storage.ColumnStatistics;
import dev.gannet.core.storage.DataFile;
import dev.gannet.core.type.Bytes;
import dev.gannet.core.type.Interval;
import dev.gannet.core.type.Numeric;
import dev.gannet.metadata.StoredFile;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A change to a storage, as a tuple of actions that each start with their kind. Changes add up by
 * concatenation. Adding a file is the only action.
 */
public final class ChangeCodec {
  private static final int ADD_FILE = 1;

  private static final int PARQUET = 1;

  private static final int NUMERIC = 1;
  private static final int INTERVAL = 2;

  private ChangeCodec() {}

  public static Tuple encode(List<StoredFile> added) {
    return Tuple.fromStream(added.stream().map(ChangeCodec::encodeFile));
  }

  public static List<StoredFile> decode(Tuple change) {
    return Tuples.records(change).map(ChangeCodec::decodeFile).toList();
  }

  private static Tuple encodeFile(StoredFile file) {
    DataFile data = file.data();
    int format =
        switch (data.format()) {
          case PARQUET -> PARQUET;
          case INLINE -> throw SqlError.internal("inline files cannot be committed");
        };
    return Tuple.from(
        ADD_FILE,
        file.id(),
        data.location(),
        format,
        data.bucket(),
        data.bytes(),
        data.checksum(),
        data.rowGroups(),
        Tuple.fromStream(
            data.statistics().entrySet().stream()
                .sorted(Map.Entry.comparingByKey())
                .map(column -> encodeColumn(column.getKey(), column.getValue()))));
  }

  private static StoredFile decodeFile(Tuple action) {
    if (action.getLong(0) != ADD_FILE) {
      throw Tuples.unknown("action", action.get(0));
    } else if (action.getLong(3) != PARQUET) {
      throw Tuples.unknown("file format", action.get(3));
    }
    return new StoredFile(
        action.getLong(1),
        new DataFile(
            action.getString(2),
            DataFile.Format.PARQUET,
            Tuples.integer(action, 4),
            action.getLong(5),
            Tuples.integer(action, 6),
            Tuples.numbers(action.getNestedTuple(7)).map(Math::toIntExact).toList(),
            Tuples.records(action.getNestedTuple(8))
                .collect(
                    Collectors.toUnmodifiableMap(
                        column -> Tuples.integer(column, 0), ChangeCodec::decodeColumn))));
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
