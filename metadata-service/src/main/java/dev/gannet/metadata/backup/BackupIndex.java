package dev.gannet.metadata.backup;

import com.apple.foundationdb.tuple.Tuple;
import dev.gannet.metadata.Version;
import dev.gannet.metadata.layout.ClusterIdentity;
import dev.gannet.metadata.layout.Tuples;
import java.time.Instant;
import java.util.List;

/**
 * One finished backup.
 *
 * @param number rises with each backup to one place
 * @param version of the cluster
 * @param pairs the chunks that hold the metadata store's keys and values
 * @param objects the chunks that list the objects
 */
public record BackupIndex(
    long number, Instant time, Version version, List<String> pairs, List<String> objects) {
  Tuple encode() {
    return Tuple.from(
        ClusterIdentity.FORMAT,
        time.toEpochMilli(),
        Tuples.of(version),
        Tuple.fromList(pairs),
        Tuple.fromList(objects));
  }

  static BackupIndex decode(long number, Tuple tuple) {
    ClusterIdentity.checkFormat("backup", tuple.getLong(0));
    return new BackupIndex(
        number,
        Instant.ofEpochMilli(tuple.getLong(1)),
        Tuples.version(tuple.getNestedTuple(2)),
        names(tuple.getNestedTuple(3)),
        names(tuple.getNestedTuple(4)));
  }

  private static List<String> names(Tuple tuple) {
    return tuple.stream().map(String.class::cast).toList();
  }
}
