package dev.gannet.core.storage;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.roaringbitmap.RoaringBitmap;

/**
 * What one attempt's write nodes did. None of it is part of a table until the coordinator says so,
 * and it takes each task's word once, so an attempt that is run again doubles nothing.
 *
 * @param files the new rows: inline, or durable in the object store
 * @param deletes by file id
 * @param returned the rows of RETURNING, in files that belong to no table
 * @param rows how many were inserted, updated or deleted
 */
public record WriteResult(
    List<DataFile> files, Map<Long, Positions> deletes, List<DataFile> returned, long rows) {
  public static final WriteResult NOTHING = of(List.of());

  /** Only new rows. */
  public static WriteResult of(List<DataFile> files) {
    return new WriteResult(
        files, Map.of(), List.of(), files.stream().mapToLong(DataFile::rows).sum());
  }

  public WriteResult plus(WriteResult other) {
    Map<Long, Positions> united = new HashMap<>(deletes);
    other.deletes.forEach(
        (file, positions) ->
            united.merge(
                file,
                positions,
                (a, b) -> Positions.of(RoaringBitmap.or(a.toBitmap(), b.toBitmap()))));
    return new WriteResult(
        Stream.concat(files.stream(), other.files.stream()).toList(),
        united,
        Stream.concat(returned.stream(), other.returned.stream()).toList(),
        rows + other.rows);
  }

  /** The deletes, as a transaction takes them. */
  public Map<Long, RoaringBitmap> deleteBitmaps() {
    return deletes.entrySet().stream()
        .collect(Collectors.toMap(Map.Entry::getKey, entry -> entry.getValue().toBitmap()));
  }
}
