package dev.gannet.metadata.cluster;

import dev.gannet.core.control.NodeId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The roster of coordinators that share one process, and that no other process could call. */
public final class LocalRoster implements Roster {
  private final Map<NodeId, Integer> seats = new LinkedHashMap<>();
  private @Nullable Lease lease;
  private int wanted = 1;

  @Override
  public synchronized View renew(NodeId self, int reach, long challengedTerm) {
    int seat =
        seats.computeIfAbsent(
            self,
            _ ->
                IntStream.rangeClosed(1, SEATS)
                    .filter(free -> !seats.containsValue(free))
                    .findFirst()
                    .orElseThrow());
    if (lease == null || !seats.containsKey(lease.holder())) {
      lease = new Lease(self, lease == null ? 1 : lease.term() + 1, 0, reach);
    }
    return new View(seat, List.copyOf(seats.keySet()), lease);
  }

  @Override
  public synchronized void leave(NodeId self) {
    seats.remove(self);
  }

  @Override
  public synchronized int wantedCoordinators() {
    return wanted;
  }

  @Override
  public synchronized void wantCoordinators(int count) {
    wanted = count;
  }
}
