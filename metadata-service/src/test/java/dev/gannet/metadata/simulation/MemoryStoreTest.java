package dev.gannet.metadata.simulation;

import dev.gannet.metadata.kv.KeyValueStore;
import dev.gannet.metadata.kv.KeyValueStoreContract;
import java.time.Duration;
import java.time.Instant;

/** What the simulation finds is worth something only if its store behaves as the real ones do. */
class MemoryStoreTest extends KeyValueStoreContract {
  private Instant now = Instant.EPOCH;
  private final MemoryStore shared = new MemoryStore(() -> now);

  @Override
  protected KeyValueStore connect() {
    return shared;
  }

  @Override
  protected void letTimePass(Duration time) {
    now = now.plus(time);
  }
}
