package dev.gannet.functions.evaluation;

import dev.gannet.core.vector.Vector;

/** Computes the value of one place in an expression. It runs at most once per batch. */
@FunctionalInterface
interface Node {
  Vector evaluate(Frame frame);
}
