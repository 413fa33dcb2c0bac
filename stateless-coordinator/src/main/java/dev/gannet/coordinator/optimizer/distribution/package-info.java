/**
 * Owns the placing of motions: one executor's operators in, fragments for many out. It runs on
 * every execution, so it makes one pass and uses no Calcite.
 */
package dev.gannet.coordinator.optimizer.distribution;
