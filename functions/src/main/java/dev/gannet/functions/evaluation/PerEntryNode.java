package dev.gannet.functions.evaluation;

import dev.gannet.core.type.SqlType;
import dev.gannet.core.vector.Dictionary;
import dev.gannet.core.vector.DictionaryVector;
import dev.gannet.core.vector.Scratch;
import dev.gannet.core.vector.Vector;
import dev.gannet.core.vector.VectorBuilder;

/** Computes a function of one coded column once per entry. The result keeps the column's codes. */
final class PerEntryNode implements Node {
  private final Node node;
  private final SqlType type;
  private final int slot;
  private final DictionaryMemory<Dictionary> memory;

  PerEntryNode(Node node, SqlType type, Slots slots, int slot) {
    this.node = node;
    this.type = type;
    this.slot = slot;
    this.memory = new DictionaryMemory<>(slots, slot, this::evaluateEntries);
  }

  @Override
  public Vector evaluate(Frame frame) {
    if (frame.get(slot) instanceof DictionaryVector coded) {
      Dictionary results = memory.recall(coded, frame.scratch());
      if (results != null) {
        return new DictionaryVector(results, coded.codes(), coded.size());
      }
    }
    return node.evaluate(frame);
  }

  private Dictionary evaluateEntries(Dictionary dictionary, Scratch scratch) {
    VectorBuilder results = VectorBuilder.of(type);
    results.reserve(dictionary.size());
    memory.forEachFrame(
        dictionary, scratch, (entries, _) -> results.addAll(node.evaluate(entries), scratch));
    return new Dictionary(results.build());
  }
}
