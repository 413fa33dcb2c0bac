package dev.gannet.metadata.layout;

import com.apple.foundationdb.tuple.Tuple;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.metadata.Version;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What FoundationDB's tuples lack for reading records. */
public final class Tuples {
  private Tuples() {}

  public static int integer(Tuple tuple, int index) {
    return Math.toIntExact(tuple.getLong(index));
  }

  /** The items of a tuple of tuples. */
  public static Stream<Tuple> records(Tuple tuple) {
    return IntStream.range(0, tuple.size()).mapToObj(tuple::getNestedTuple);
  }

  static Stream<Long> numbers(Tuple tuple) {
    return IntStream.range(0, tuple.size()).mapToObj(tuple::getLong);
  }

  static SqlError unknown(String what, Object code) {
    return SqlError.of(SqlState.DATA_CORRUPTED, "metadata holds an unknown %s: %s", what, code);
  }

  public static Tuple of(Version version) {
    return Tuple.from(version.incarnation(), version.commit(), version.order());
  }

  public static Version version(Tuple tuple) {
    return new Version(integer(tuple, 0), tuple.getLong(1), integer(tuple, 2));
  }
}
