package dev.gannet.metadata.cluster;

import static java.util.Objects.requireNonNull;

import com.apple.foundationdb.KeyValue;
import com.apple.foundationdb.Range;
import com.apple.foundationdb.tuple.Tuple;
import dev.gannet.core.control.Endpoint;
import dev.gannet.core.control.NodeId;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.metadata.epoch.Epochs;
import dev.gannet.metadata.kv.KeyValueReader;
import dev.gannet.metadata.kv.KeyValueStore;
import dev.gannet.metadata.kv.KeyValueTransaction;
import dev.gannet.metadata.layout.KeySpace;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;

/**
 * One coordinator's way to the roster in the metadata store. An entry lasts as long as its epoch.
 */
public final class StoredRoster implements Roster {
  private record Entry(int seat, NodeId node) {}

  private final KeyValueStore store;
  private final LongSupplier epoch;
  private volatile int lastSeat;

  /** The epoch is the coordinator's present one. */
  public StoredRoster(KeyValueStore store, LongSupplier epoch) {
    this.store = store;
    this.epoch = epoch;
  }

  @Override
  public View renew(NodeId self, int reach, long challengedTerm) {
    long own = epoch.getAsLong();
    View view =
        store.run(
            transaction -> {
              Map<Long, Entry> entries = liveEntries(transaction);
              Entry entry = entries.get(own);
              if (entry == null) {
                entry = new Entry(freeSeat(own, entries.values()), self);
                entries.put(own, entry);
                transaction.set(KeySpace.COORDINATOR.key(own), encode(entry));
              }
              return new View(
                  entry.seat(),
                  entries.values().stream().map(Entry::node).distinct().toList(),
                  contend(transaction, entries, own, reach, challengedTerm));
            });
    lastSeat = view.seat();
    return view;
  }

  private static Map<Long, Entry> liveEntries(KeyValueTransaction transaction) {
    Map<Long, Entry> entries = new TreeMap<>();
    for (KeyValue pair :
        transaction.range(
            KeySpace.COORDINATOR.range(), Integer.MAX_VALUE, KeyValueReader.Order.ASCENDING)) {
      long holder = Tuple.fromBytes(pair.getKey()).getLong(1);
      if (Epochs.isAlive(transaction.snapshot(), holder)) {
        entries.put(holder, decode(pair.getValue()));
      } else {
        transaction.clear(Range.startsWith(pair.getKey()));
      }
    }
    return entries;
  }

  /** One that was fenced keeps its seat if it can. A newcomer avoids those just given up. */
  private int freeSeat(long own, Collection<Entry> others) {
    long first = lastSeat > 0 ? lastSeat - 1 : own - 1;
    return IntStream.range(0, SEATS)
        .map(step -> (int) ((first + step) % SEATS) + 1)
        .filter(seat -> others.stream().noneMatch(other -> other.seat() == seat))
        .findFirst()
        .orElseThrow(
            () ->
                SqlError.of(
                    SqlState.PROGRAM_LIMIT_EXCEEDED,
                    "a cluster has at most %d coordinators",
                    SEATS));
  }

  private static Lease contend(
      KeyValueTransaction transaction,
      Map<Long, Entry> entries,
      long own,
      int reach,
      long challengedTerm) {
    byte[] stored = transaction.get(KeySpace.MANAGER.key());
    Tuple held = stored == null ? Tuple.from(-1, NO_TERM, 0, 0) : Tuple.fromBytes(stored);
    Entry holder = entries.get(held.getLong(0));
    boolean holds = held.getLong(0) == own;
    long term = held.getLong(1);
    if (holder != null && !holds && term != challengedTerm) {
      return new Lease(holder.node(), term, held.getLong(2), (int) held.getLong(3));
    }
    Lease lease =
        new Lease(
            requireNonNull(entries.get(own)).node(),
            holds ? term : term + 1,
            held.getLong(2) + 1,
            reach);
    transaction.set(
        KeySpace.MANAGER.key(), Tuple.from(own, lease.term(), lease.renewals(), reach).pack());
    return lease;
  }

  /** The entry ends with the epoch, which the coordinator closes next. */
  @Override
  public void leave(NodeId self) {}

  @Override
  public int wantedCoordinators() {
    byte[] stored =
        store
            .run(
                transaction ->
                    Optional.ofNullable(transaction.get(KeySpace.COORDINATOR_COUNT.key())))
            .orElse(null);
    return stored == null ? 1 : (int) Tuple.fromBytes(stored).getLong(0);
  }

  @Override
  public void wantCoordinators(int count) {
    store.run(
        transaction -> {
          transaction.set(KeySpace.COORDINATOR_COUNT.key(), Tuple.from(count).pack());
          return count;
        });
  }

  private static byte[] encode(Entry entry) {
    NodeId node = entry.node();
    Endpoint control = requireNonNull(node.control());
    Endpoint forward = requireNonNull(node.forward());
    return Tuple.from(
            entry.seat(),
            node.name(),
            control.host(),
            control.port(),
            forward.host(),
            forward.port())
        .pack();
  }

  private static Entry decode(byte[] bytes) {
    Tuple value = Tuple.fromBytes(bytes);
    return new Entry(
        (int) value.getLong(0),
        new NodeId(
            value.getString(1),
            new Endpoint(value.getString(2), (int) value.getLong(3)),
            new Endpoint(value.getString(4), (int) value.getLong(5))));
  }
}
