package dev.gannet.core.type;

import dev.gannet.core.vector.ByteSink;

/** A value with parts, which vectors hold as bytes. */
public interface Encoded {
  void write(ByteSink out);

  /** The value as vectors and literals hold it. */
  default Bytes toBytes() {
    ByteSink out = new ByteSink();
    write(out);
    return Bytes.wrap(out.toArray());
  }
}
