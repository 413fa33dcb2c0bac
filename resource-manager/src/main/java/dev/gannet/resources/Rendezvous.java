package dev.gannet.resources;

import dev.gannet.core.control.NodeId;
import dev.gannet.core.storage.Split;
import java.util.List;

/**
 * Ranks executors for each (file, row group). The ranks depend on names alone, so an executor that
 * joins or leaves moves only its own share, and one that restarts meets its old data.
 */
final class Rendezvous {
  private Rendezvous() {}

  static NodeId best(Split split, List<NodeId> executors) {
    long splitHash = mix(mix(split.fileId()) + split.rowGroup());
    NodeId best = executors.getFirst();
    long bestScore = Long.MIN_VALUE;
    for (NodeId executor : executors) {
      long score = mix(splitHash ^ mix(executor.name().hashCode()));
      // Names whose hashes collide must still rank alike in every list.
      if (score > bestScore || (score == bestScore && executor.name().compareTo(best.name()) < 0)) {
        best = executor;
        bestScore = score;
      }
    }
    return best;
  }

  /** SplitMix64's step. */
  private static long mix(long value) {
    long bits = value + 0x9e3779b97f4a7c15L;
    bits = (bits ^ (bits >>> 30)) * 0xbf58476d1ce4e5b9L;
    bits = (bits ^ (bits >>> 27)) * 0x94d049bb133111ebL;
    return bits ^ (bits >>> 31);
  }
}
