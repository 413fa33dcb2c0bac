/**
 * Owns the step from the algebra to the operators of one executor: ids become positions, joins get
 * keys and a build side, and every operator gives only the columns that are needed above it.
 */
package dev.gannet.coordinator.optimizer.physical;
