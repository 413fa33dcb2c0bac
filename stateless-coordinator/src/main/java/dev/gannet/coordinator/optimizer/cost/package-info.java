/** Owns estimates of rows and values. They only choose among plans that are all correct. */
package dev.gannet.coordinator.optimizer.cost;
