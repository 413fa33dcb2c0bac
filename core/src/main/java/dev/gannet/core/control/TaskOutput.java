package dev.gannet.core.control;

import dev.gannet.core.type.Bytes;
import java.util.List;

/**
 * A checkpoint: the frames that one executor made for one stage.
 *
 * @param partitions one for each receiver of a redistribution, and otherwise one for all
 */
public record TaskOutput(List<Part> partitions) {
  /** The frames for one receiver, in order. */
  public record Part(List<Block> blocks) {}

  /** Frames, each after its length. */
  public sealed interface Block {}

  /** A block of an output that is too small for an object. The coordinator keeps it. */
  public record Inline(Bytes bytes) implements Block {}

  /** A range of an object, with its CRC-32C. */
  public record Stored(String key, long offset, int length, int checksum) implements Block {}
}
