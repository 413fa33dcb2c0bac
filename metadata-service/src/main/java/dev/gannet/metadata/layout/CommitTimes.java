package dev.gannet.metadata.layout;

import dev.gannet.metadata.Version;
import dev.gannet.metadata.kv.KeyValueStore;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;

/**
 * Relates clock times to versions. Commits read the clock before they get their versions, so the
 * two orders differ a little.
 */
public final class CommitTimes {
  /**
   * How far a commit's time may lie behind those before it: its own age, and the skew of clocks.
   */
  public static final Duration DISORDER = KeyValueStore.MAX_TRANSACTION_AGE.multipliedBy(2);

  private static final Timeline TIMES = KeySpace.COMMIT_TIME.timeline();

  private CommitTimes() {}

  /**
   * The version just before the first commit that is later than a time. It holds every commit that
   * was acknowledged by then, and none that began afterwards.
   */
  public static Version versionAt(KeyValueStore store, Instant time, Version until) {
    Version early = lastNotAfter(store, time.minus(DISORDER), until);
    return TIMES
        .entries(store, early, until)
        .takeWhile(commit -> !time(commit).isAfter(time))
        .map(Timeline.Entry::version)
        .reduce(early, (_, later) -> later);
  }

  /** Bisects the versions, each step moving a bound to a real commit. */
  private static Version lastNotAfter(KeyValueStore store, Instant time, Version until) {
    Optional<Timeline.Entry> first =
        TIMES.between(store, Version.ORIGIN, until, 1).stream().findFirst();
    if (first.isEmpty() || time(first.get()).isAfter(time)) {
      return Version.ORIGIN;
    }
    Version low = first.get().version();
    Version high = TIMES.at(store, until).map(Timeline.Entry::version).orElse(low);
    while (high.isAfter(low)) {
      Version middle = middle(low, high);
      List<Timeline.Entry> next = TIMES.between(store, middle, high, 1);
      if (!next.isEmpty() && !time(next.getFirst()).isAfter(time)) {
        low = next.getFirst().version();
      } else {
        high = TIMES.at(store, middle).map(Timeline.Entry::version).orElse(low);
      }
    }
    return low;
  }

  /** At least the one, and below the other. */
  private static Version middle(Version low, Version high) {
    if (low.incarnation() != high.incarnation()) {
      return Version.readAt(low.incarnation(), Long.MAX_VALUE);
    }
    return low.commit() == high.commit()
        ? new Version(low.incarnation(), low.commit(), (low.order() + high.order()) / 2)
        : Version.readAt(low.incarnation(), low.commit() + (high.commit() - low.commit()) / 2);
  }

  /** The time of the last commit up to a version, unless that is forgotten. */
  public static Optional<Instant> of(KeyValueStore store, Version version) {
    return TIMES.at(store, version).map(CommitTimes::time);
  }

  /** For each of some commits, the earliest time at which {@link #versionAt} holds it. */
  public static Map<Version, Instant> ofAll(KeyValueStore store, SortedSet<Version> commits) {
    Map<Version, Instant> times = new HashMap<>();
    if (commits.isEmpty()) {
      return times;
    }
    Version start =
        of(store, commits.first())
            .map(time -> lastNotAfter(store, time.minus(DISORDER), commits.first().previous()))
            .orElse(Version.ORIGIN);
    Instant latest = Instant.MIN;
    for (Iterator<Timeline.Entry> all = TIMES.entries(store, start, commits.last()).iterator();
        all.hasNext(); ) {
      Timeline.Entry commit = all.next();
      latest = time(commit).isAfter(latest) ? time(commit) : latest;
      if (commits.contains(commit.version())) {
        times.put(commit.version(), latest);
      }
    }
    return times;
  }

  private static Instant time(Timeline.Entry commit) {
    return Instant.EPOCH.plus(commit.value().getLong(0), ChronoUnit.MICROS);
  }
}
