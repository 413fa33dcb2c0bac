package dev.gannet.metadata.kv;

import com.apple.foundationdb.Range;
import com.apple.foundationdb.tuple.Versionstamp;
import java.util.Optional;

/**
 * One short transaction, for one thread. Its commit fails if a transaction that committed after its
 * read version wrote into what it read. A range read that reaches its limit counts as far as it
 * got.
 */
public interface KeyValueTransaction extends KeyValueReader, AutoCloseable {
  /** The length of a versionstamp: an 8-byte commit version and a 2-byte order, big-endian. */
  int STAMP_BYTES = 10;

  /** At least the version of every commit that was acknowledged before the first read. */
  long readVersion();

  /** Reads that add no conflict. */
  KeyValueReader snapshot();

  void addReadConflict(Range range);

  void set(byte[] key, byte[] value);

  void clear(Range range);

  /**
   * Sets a key whose bytes at {@code offset} become this commit's versionstamp. The transaction may
   * no longer read where that key could fall.
   */
  void setStampedKey(byte[] key, int offset, byte[] value);

  /** Sets a value whose bytes at {@code offset} become the versionstamp. It cannot be read back. */
  void setStampedValue(byte[] key, byte[] value, int offset);

  /** Makes the writes durable, and gives their versionstamp if there were any. */
  Optional<Versionstamp> commit();

  /** Discards what is not committed. */
  @Override
  void close();
}
