package dev.gannet.coordinator.compaction;

import dev.gannet.core.storage.DataFile;
import dev.gannet.metadata.StoredFile;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Chooses which of a table's files to rewrite together. */
final class FileChoice {
  /** What writers put in one file. */
  private static final double FULL_ROWS = 1 << 21;

  private static final double FULL_BYTES = 256 << 20;

  /** A file that is so full scans as fast as any, so only VACUUM merges it. */
  private static final double SMALL = 1.0 / 16;

  private static final double VACUUM_SMALL = 1.0 / 2;

  /**
   * The small files that a table may have while it is busy: of any kind, and in the object store.
   */
  private static final int MAX_BUSY_FILES = 64;

  private static final int MAX_BUSY_OBJECTS = 16;
  private static final int MAX_QUIET_FILES = 8;

  /**
   * A file joins a merge if it has at most so many times the rows of the smaller ones. So a row is
   * rewritten O(log n) times, and O(log n) small files are left.
   */
  private static final int BUSY_RATIO = 1;

  private static final int QUIET_RATIO = 16;

  /** A file is rewritten for its deleted rows once they are this part of it, and this many. */
  private static final double WASTEFUL_PART = 0.25;

  private static final int WASTEFUL_ROWS = 4_096;

  private FileChoice() {}

  /** Groups of files of one bucket, in the table's order, that each make about one file. */
  static List<List<StoredFile>> groups(List<StoredFile> files, Effort effort) {
    return files.stream()
        .collect(
            Collectors.groupingBy(file -> file.data().bucket(), TreeMap::new, Collectors.toList()))
        .values()
        .stream()
        .flatMap(bucket -> pack(chosen(bucket, effort)).stream())
        .filter(group -> group.size() > 1 || isWorthItAlone(group.getFirst(), effort))
        .toList();
  }

  private static List<StoredFile> chosen(List<StoredFile> files, Effort effort) {
    Set<Long> merged =
        switch (effort) {
          case BUSY, QUIET -> smallest(files, effort);
          case THOROUGH, FULL -> ids(files.stream().filter(file -> fill(file) < VACUUM_SMALL));
        };
    return files.stream()
        .filter(file -> merged.contains(file.id()) || isWorthItAlone(file, effort))
        .toList();
  }

  private static Set<Long> smallest(List<StoredFile> files, Effort effort) {
    List<StoredFile> small =
        files.stream()
            .filter(file -> fill(file) < SMALL)
            .sorted(Comparator.comparingLong(StoredFile::liveRows))
            .toList();
    boolean tooMany =
        effort == Effort.QUIET
            ? small.size() > MAX_QUIET_FILES
            : small.size() > MAX_BUSY_FILES
                || small.stream().filter(file -> !isInline(file)).count() > MAX_BUSY_OBJECTS;
    int ratio = effort == Effort.QUIET ? QUIET_RATIO : BUSY_RATIO;
    int count = 0;
    long smallerRows = 0;
    for (int i = 0; tooMany && i < small.size(); i++) {
      long rows = small.get(i).liveRows();
      count = rows <= ratio * smallerRows ? i + 1 : count;
      smallerRows += rows;
    }
    return ids(small.stream().limit(count));
  }

  private static boolean isWorthItAlone(StoredFile file, Effort effort) {
    long deleted = file.deleted().getLongCardinality();
    return switch (effort) {
      case BUSY, QUIET -> deleted >= WASTEFUL_ROWS && deleted >= WASTEFUL_PART * file.data().rows();
      case THOROUGH -> deleted > 0 || isInline(file);
      case FULL -> true;
    };
  }

  private static List<List<StoredFile>> pack(List<StoredFile> files) {
    List<List<StoredFile>> groups = new ArrayList<>();
    double filled = 0;
    for (StoredFile file : files) {
      if (groups.isEmpty() || filled + fill(file) > 1) {
        groups.add(new ArrayList<>());
        filled = 0;
      }
      groups.getLast().add(file);
      filled += fill(file);
    }
    return groups;
  }

  /** Whether a group is so little work that finding an executor for it would be more. */
  static boolean isSlight(List<StoredFile> group) {
    return group.stream()
            .mapToDouble(
                file -> Math.max(file.data().rows() / FULL_ROWS, file.data().bytes() / FULL_BYTES))
            .sum()
        < SMALL / 4;
  }

  /** The part of a full file that its live rows would take. */
  private static double fill(StoredFile file) {
    return file.liveRows()
        * Math.max(1 / FULL_ROWS, file.data().bytes() / FULL_BYTES / file.data().rows());
  }

  private static boolean isInline(StoredFile file) {
    return file.data().format() == DataFile.Format.INLINE;
  }

  private static Set<Long> ids(Stream<StoredFile> files) {
    return files.map(StoredFile::id).collect(Collectors.toSet());
  }
}
