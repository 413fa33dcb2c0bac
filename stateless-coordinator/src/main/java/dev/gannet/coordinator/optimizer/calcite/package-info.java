/**
 * Owns the use of Calcite: its rules move predicates and its DPhyp enumerates join orders. It sees
 * AND, OR, NOT, IS NULL and comparisons as its own operators, and of other functions only whether
 * they are strict. It never sees a constant or a volatile call, so it cannot fold or move one.
 */
package dev.gannet.coordinator.optimizer.calcite;
