package dev.gannet.metadata.collect;

import dev.gannet.metadata.layout.Blobs;
import dev.gannet.objectstore.ObjectStore;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Deletes the objects that nothing refers to and whose writers are done. One with a name that
 * Gannet does not give stays.
 */
final class Sweep {
  private static final String NUMBER = "(\\d{1,18})";

  /** These name the epoch and the piece of work that wrote them. */
  private static final Pattern PUBLISHED =
      Pattern.compile("(?s)(?:data/\\d+|manifests)/" + NUMBER + "-" + NUMBER + "(?:-.*)?");

  /** A query's checkpoints, which a live coordinator deletes itself. */
  private static final Pattern SCRATCH = Pattern.compile("(?s)checkpoints/" + NUMBER + "-.*");

  private static final List<String> PREFIXES = List.of("checkpoints/", "data/", "manifests/");

  private final ObjectStore objects;
  private final Writers writers;

  /** The writers must have been read before the inventory was taken. */
  Sweep(ObjectStore objects, Writers writers) {
    this.objects = objects;
    this.writers = writers;
  }

  Collector.Freed run(Set<String> referenced, Runnable checkInterrupts) {
    LongSummaryStatistics freed = new LongSummaryStatistics();
    for (String prefix : PREFIXES) {
      Blobs.forEachPage(
          objects,
          prefix,
          page -> {
            checkInterrupts.run();
            List<ObjectStore.Entry> garbage =
                page.stream()
                    .filter(entry -> isSettled(entry.key()) && !referenced.contains(entry.key()))
                    .toList();
            Blobs.delete(objects, garbage.stream().map(ObjectStore.Entry::key).toList());
            garbage.forEach(entry -> freed.accept(entry.bytes()));
          });
    }
    Blobs.await(objects.discardUploads(this::isSettled));
    return new Collector.Freed(freed.getCount(), freed.getSum());
  }

  /** Whether an object, if it is not referred to, never will be. */
  private boolean isSettled(String key) {
    Matcher published = PUBLISHED.matcher(key);
    if (published.matches()) {
      return writers.hasFinished(
          Long.parseLong(published.group(1)), Long.parseLong(published.group(2)));
    }
    Matcher scratch = SCRATCH.matcher(key);
    return scratch.matches() && writers.isDead(Long.parseLong(scratch.group(1)));
  }
}
