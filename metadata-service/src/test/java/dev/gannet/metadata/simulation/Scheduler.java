package dev.gannet.metadata.simulation;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Random;
import java.util.concurrent.Semaphore;

/** Owns the time, and lets one actor run at a time. All choices come from one seeded source. */
final class Scheduler implements InstantSource {
  private static final double SWITCH_CHANCE = 0.08;
  private static final int LONGEST_CALL_MICROS = 4_000;

  private static final class Actor {
    final Semaphore go = new Semaphore(0);
    Instant wakes = Instant.MIN;
  }

  private record Event(Instant time, long order, Runnable action) {}

  private final Random random;
  private final List<Actor> actors = new ArrayList<>();
  private final PriorityQueue<Event> events =
      new PriorityQueue<>(Comparator.comparing(Event::time).thenComparingLong(Event::order));
  private final Semaphore finished = new Semaphore(0);
  private Instant now = Instant.parse("2030-01-01T00:00:00Z");
  private long eventCount;
  private Actor running;

  Scheduler(Random random) {
    this.random = random;
  }

  @Override
  public Instant instant() {
    return now;
  }

  /** Runs bodies, which must not throw, until all have ended. */
  void run(List<Runnable> bodies) {
    for (Runnable body : bodies) {
      Actor actor = new Actor();
      actors.add(actor);
      Thread.startVirtualThread(
          () -> {
            actor.go.acquireUninterruptibly();
            body.run();
            actors.remove(actor);
            (actors.isEmpty() ? finished : next().go).release();
          });
    }
    next().go.release();
    finished.acquireUninterruptibly();
    running = null;
  }

  /** Lets a call's time pass, during which others may run. */
  void step() {
    pass(Duration.ofNanos(1_000L * random.nextInt(1, LONGEST_CALL_MICROS)));
    if (running != null && random.nextDouble() < SWITCH_CHANCE) {
      switchActor();
    }
  }

  /** Stops the running actor for a time. */
  void sleep(Duration time) {
    if (running == null) {
      pass(time);
    } else {
      running.wakes = now.plus(time);
      switchActor();
    }
  }

  void after(Duration delay, Runnable action) {
    events.add(new Event(now.plus(delay), eventCount++, action));
  }

  private void pass(Duration time) {
    now = now.plus(time);
    while (!events.isEmpty() && !events.peek().time().isAfter(now)) {
      events.poll().action().run();
    }
  }

  private void switchActor() {
    Actor self = running;
    Actor next = next();
    if (next != self) {
      next.go.release();
      self.go.acquireUninterruptibly();
    }
  }

  private Actor next() {
    Instant first = actors.stream().map(actor -> actor.wakes).min(Instant::compareTo).orElseThrow();
    if (first.isAfter(now)) {
      pass(Duration.between(now, first));
    }
    List<Actor> awake = actors.stream().filter(actor -> !actor.wakes.isAfter(now)).toList();
    running = awake.get(random.nextInt(awake.size()));
    return running;
  }
}
