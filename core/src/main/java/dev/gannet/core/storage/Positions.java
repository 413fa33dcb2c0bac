package dev.gannet.core.storage;

import dev.gannet.core.type.Bytes;
import java.nio.ByteBuffer;
import org.roaringbitmap.RoaringBitmap;
import org.roaringbitmap.buffer.ImmutableRoaringBitmap;

/** A set of positions in one file, in the form in which it travels between nodes. */
public record Positions(Bytes bitmap) {
  public static final Positions NONE = new Positions(Bytes.wrap(new byte[0]));

  public static Positions of(RoaringBitmap positions) {
    if (positions.isEmpty()) {
      return NONE;
    }
    ByteBuffer bytes = ByteBuffer.allocate(positions.serializedSizeInBytes());
    positions.serialize(bytes);
    return new Positions(Bytes.wrap(bytes.array()));
  }

  public boolean isEmpty() {
    return bitmap.length() == 0;
  }

  /** A copy that the caller may change. */
  public RoaringBitmap toBitmap() {
    return isEmpty()
        ? new RoaringBitmap()
        : new ImmutableRoaringBitmap(ByteBuffer.wrap(bitmap.array())).toRoaringBitmap();
  }
}
