/**
 * Owns planning: a bound tree in, fragments out. {@link dev.gannet.coordinator.optimizer.Optimizer}
 * lists the phases. Statistics only guide cost, so a plan is correct for any data and any parameter
 * values. It reads no catalog and no storage.
 */
package dev.gannet.coordinator.optimizer;
