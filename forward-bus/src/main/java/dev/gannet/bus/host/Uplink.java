package dev.gannet.bus.host;

import dev.gannet.bus.wire.BusAddress;
import dev.gannet.bus.wire.FairQueue;
import dev.gannet.bus.wire.Packet;
import dev.gannet.bus.wire.Ring;
import dev.gannet.bus.wire.Signal;
import dev.gannet.core.net.Link;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Decides which packet of this process goes into the ring next: signals first, then destinations in
 * turn, each destination's queries in turn, and each query's streams in turn.
 *
 * <p>Only a window of bytes may be on the way to one destination. So the queues in the forward
 * nodes stay short, and a process that is frozen or cut off cannot use up their pools.
 */
final class Uplink {
  private static final int WINDOW_BYTES = 4 << 20;
  private static final int PROBE_BYTES = WINDOW_BYTES / 4;

  /** A doorbell wakes four threads on its way, so data waits for so many bytes or so long. */
  private static final int BELL_BYTES = 256 << 10;

  private static final long BELL_DELAY_MILLIS = 4;

  private static final class Lane {
    final FairQueue<RemoteOutbox> streams = new FairQueue<>();
    long sent;
    long probed;
    long echoed;
    boolean active;
  }

  private record Attached(Link link, Ring ring) {}

  private final Map<BusAddress, Lane> lanes = new HashMap<>();
  private final ArrayDeque<Lane> active = new ArrayDeque<>();

  /** Signals, and a packet whose turn has come but for which there was no room. */
  private final ArrayDeque<Packet> due = new ArrayDeque<>();

  private @Nullable Attached attached;
  private int unannouncedBytes;
  private boolean urgent;
  private boolean bellIsSet;

  synchronized void attach(Link link, Ring ring) {
    attached = new Attached(link, ring);
    bellIsSet = false;
  }

  synchronized void detach() {
    attached = null;
    lanes.clear();
    active.clear();
    due.clear();
  }

  /** Forgets what was on the way to nodes that were lost. Their streams are about to fail. */
  synchronized void forget(BusAddress lost) {
    lanes.keySet().removeIf(lost::covers);
    active.retainAll(new HashSet<>(lanes.values()));
  }

  /** Sends a packet that needs no window. It is dropped while there is no forward node. */
  synchronized void signal(Packet packet) {
    if (attached != null) {
      due.add(packet);
      pump();
    }
  }

  /** Sends a stream's packets in their turns, and says whether there is a forward node. */
  synchronized boolean schedule(RemoteOutbox stream) {
    if (attached == null) {
      return false;
    }
    if (!stream.scheduled) {
      stream.scheduled = true;
      Lane lane = lanes.computeIfAbsent(stream.route.destination(), _ -> new Lane());
      lane.streams.add(stream.route.attempt().query(), stream);
      activate(lane);
    }
    pump();
    return true;
  }

  synchronized void echoed(BusAddress destination, long position) {
    Lane lane = lanes.get(destination);
    if (lane != null) {
      // It may answer a lane that has been forgotten.
      lane.echoed = Math.clamp(position, lane.echoed, lane.sent);
      activate(lane);
      pump();
    }
  }

  private void activate(Lane lane) {
    if (!lane.active && !lane.streams.isEmpty() && lane.sent - lane.echoed < WINDOW_BYTES) {
      lane.active = true;
      active.add(lane);
    }
  }

  /** Fills the ring. */
  synchronized void pump() {
    Attached to = attached;
    if (to == null) {
      return;
    }
    while (writeDue(to.ring()) && !active.isEmpty()) {
      takeTurn(active.remove());
    }
    if (urgent || !due.isEmpty() || unannouncedBytes >= BELL_BYTES) {
      ring();
    } else if (unannouncedBytes > 0 && !bellIsSet) {
      bellIsSet = true;
      to.link().schedule(this::ringLate, Duration.ofMillis(BELL_DELAY_MILLIS));
    }
  }

  private boolean writeDue(Ring ring) {
    for (Packet packet = due.peek(); packet != null; packet = due.peek()) {
      int bytes = packet.encodedBytes();
      if (!ring.offer(bytes, packet::write)) {
        return false;
      }
      due.remove();
      unannouncedBytes += bytes;
      urgent |= packet.kind() != Packet.Kind.DATA;
    }
    return true;
  }

  private void takeTurn(Lane lane) {
    lane.active = false;
    RemoteOutbox stream = lane.streams.remove();
    Packet packet = stream.poll();
    if (packet == null) {
      stream.scheduled = false;
    } else {
      due.add(packet);
      urgent |= stream.isWaiting();
      lane.streams.add(packet.query(), stream);
      lane.sent += packet.encodedBytes();
      if (lane.sent - lane.probed >= PROBE_BYTES) {
        lane.probed = lane.sent;
        due.add(Packet.of(Packet.Kind.PROBE, stream.route, lane.sent));
      }
    }
    activate(lane);
  }

  private synchronized void ringLate() {
    bellIsSet = false;
    ring();
  }

  private void ring() {
    urgent = false;
    unannouncedBytes = 0;
    if (attached != null && attached.ring().wakesReader()) {
      new Signal.Bell().sendOn(attached.link());
    }
  }
}
