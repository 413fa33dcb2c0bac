package dev.gannet.metadata.simulation;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.metadata.MetadataService;
import dev.gannet.metadata.epoch.Pulse;
import java.time.Duration;
import java.time.Instant;

/** One life of a process: what befalls its calls to the stores, and its heartbeats in between. */
final class Node {
  /**
   * Unwinds a process that has been killed. Its later calls get it too, so it cleans nothing up.
   */
  static final class Crash extends Error {
    private static final long serialVersionUID = 1;

    Crash() {
      super(null, null, false, false);
    }
  }

  /**
   * For each call, at a fault rate of 1. A call that changes something is this many times as likely
   * to be hit.
   */
  private static final double CRASH = 0.0001;

  private static final double FREEZE = 0.0003;
  private static final double OUTAGE = 0.0002;
  private static final int WEIGHT_OF_WRITES = 10;

  final World world;
  final FaultyStore store;
  final FaultyObjects objects;
  final FaultyObjects archive;

  /** The transaction on whose behalf the process is working, if any. */
  Client client;

  private MetadataService service;
  private Instant lastBeat;
  private boolean beating;
  private boolean crashed;
  private int callsInOutage;

  Node(World world) {
    this.world = world;
    store = new FaultyStore(this);
    objects = new FaultyObjects(this, world.objects);
    archive = new FaultyObjects(this, world.archive);
    lastBeat = world.scheduler.instant();
  }

  MetadataService service() {
    if (service == null) {
      service = MetadataService.openUnattended(store, objects, world.scheduler);
    }
    return service;
  }

  boolean hasCrashed() {
    return crashed;
  }

  boolean isBeating() {
    return beating;
  }

  /**
   * Precedes each call to a store. It may let others run, freeze, crash, or fail as a store that
   * stays down does.
   */
  void beforeCall(boolean writes) {
    if (crashed) {
      throw new Crash();
    }
    world.scheduler.step();
    int weight = writes ? WEIGHT_OF_WRITES : 1;
    if (world.strikes("freeze", FREEZE * weight)) {
      world.scheduler.sleep(Duration.ofMillis(world.random.nextInt(40_000)));
    }
    if (world.isCrashPoint(writes) || world.strikes("crash", CRASH * weight)) {
      crash();
    }
    beatIfDue();
    if (world.strikes("outage", OUTAGE * weight)) {
      startOutage();
    }
    if (callsInOutage > 0) {
      callsInOutage--;
      throw SqlError.of(SqlState.IO_ERROR, "the store is down");
    }
  }

  /** Comes between a change and its sync or reply, where a crash does the most harm. */
  void beforeReply() {
    if (world.isCrashPoint(true) || world.strikes("crash", 3 * CRASH * WEIGHT_OF_WRITES)) {
      crash();
    }
  }

  void startOutage() {
    callsInOutage = world.random.nextInt(1, 8);
  }

  /** The machine loses power. */
  private void crash() {
    crashed = true;
    objects.dropUnsynced();
    archive.dropUnsynced();
    throw new Crash();
  }

  /**
   * Stands in for the heartbeat thread, which may run in the middle of anything but another
   * heartbeat.
   */
  void beatIfDue() {
    if (service == null
        || beating
        || world.scheduler.instant().isBefore(lastBeat.plus(Pulse.INTERVAL))) {
      return;
    }
    lastBeat = world.scheduler.instant();
    if (StackWalker.getInstance()
        .walk(
            frames ->
                frames.noneMatch(frame -> frame.getClassName().equals(Pulse.class.getName())))) {
      beating = true;
      try {
        service.beat();
      } catch (SqlError e) {
        world.expect(e);
      } finally {
        beating = false;
      }
    }
  }

  /** Waits without being frozen. */
  void idle(int seconds) {
    for (int i = 0; i < seconds; i++) {
      world.scheduler.sleep(Pulse.INTERVAL);
      beatIfDue();
    }
  }
}
