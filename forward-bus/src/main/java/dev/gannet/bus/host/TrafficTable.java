package dev.gannet.bus.host;

import dev.gannet.bus.wire.BusAddress;
import dev.gannet.bus.wire.Packet;
import dev.gannet.bus.wire.Route;
import dev.gannet.core.control.Attempt;
import dev.gannet.core.error.SqlError;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The attempts that this process exchanges frames for. Packets may come before an attempt's task
 * does, and after it has ended.
 */
final class TrafficTable {
  /** A packet of an attempt that ended longer ago than this is treated like an early one. */
  private static final int REMEMBERED_ATTEMPTS = 1 << 16;

  private final int creditBytes;
  private final Uplink uplink;
  private final java.util.concurrent.Executor later;
  private final Map<Attempt, Traffic> attempts = new HashMap<>();
  private final LinkedHashSet<Attempt> ended = new LinkedHashSet<>();

  /** Early packets are dropped if their task has not come in {@code patience}. */
  TrafficTable(int creditBytes, Uplink uplink, Duration patience) {
    this.creditBytes = creditBytes;
    this.uplink = uplink;
    later = CompletableFuture.delayedExecutor(patience.toMillis(), TimeUnit.MILLISECONDS);
  }

  synchronized Traffic hold(Attempt attempt) {
    Traffic traffic = attempts.computeIfAbsent(attempt, _ -> new Traffic(creditBytes, uplink));
    if (ended.contains(attempt)) {
      traffic.fail(Traffic.lost("its task came after its frames were dropped"));
    }
    traffic.holds++;
    return traffic;
  }

  synchronized Traffic held(Attempt attempt) {
    Traffic traffic = attempts.get(attempt);
    if (traffic == null) {
      throw SqlError.internal("nothing holds the streams of %s", attempt);
    }
    return traffic;
  }

  /** Takes away so many holds, and frees the attempt if it has no other. */
  void letGo(Attempt attempt, int holds) {
    Traffic traffic;
    synchronized (this) {
      traffic = attempts.get(attempt);
      if (traffic == null) {
        return;
      }
      traffic.holds -= holds;
      if (traffic.holds > 0) {
        return;
      }
      attempts.remove(attempt);
      if (ended.add(attempt) && ended.size() > REMEMBERED_ATTEMPTS) {
        ended.removeFirst();
      }
    }
    traffic.release();
  }

  private synchronized @Nullable Traffic awaiting(Attempt attempt) {
    if (!attempts.containsKey(attempt) && !ended.contains(attempt)) {
      attempts.put(attempt, new Traffic(creditBytes, uplink));
      later.execute(() -> letGo(attempt, 0));
    }
    return attempts.get(attempt);
  }

  void receive(Packet packet) {
    Route route = packet.route();
    switch (packet.kind()) {
      case DATA, END -> {
        Traffic traffic = awaiting(route.attempt());
        if (traffic == null) {
          uplink.signal(packet.reply(Packet.Kind.CLOSE));
        } else {
          traffic.receive(packet);
        }
      }
      case CREDIT, CLOSE -> {
        Traffic traffic = awaiting(route.attempt());
        if (traffic != null) {
          traffic.answer(packet);
        }
      }
      case PROBE -> uplink.signal(packet.reply(Packet.Kind.ECHO));
      case ECHO -> uplink.echoed(route.source(), packet.position());
      case LOST -> {
        uplink.forget(route.source());
        lose(route.source()::covers, route.source() + " was lost");
      }
    }
  }

  void lose(Predicate<BusAddress> nodes, String why) {
    all().forEach(traffic -> traffic.lose(nodes, why));
  }

  private synchronized List<Traffic> all() {
    return List.copyOf(attempts.values());
  }

  int streamCount() {
    return all().stream().mapToInt(Traffic::streamCount).sum();
  }
}
