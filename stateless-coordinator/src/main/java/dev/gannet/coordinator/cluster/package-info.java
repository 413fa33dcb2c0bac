/**
 * Owns a coordinator's view of the whole cluster: the sessions and queries of all coordinators,
 * warehouses and queues, and the statements and system tables about them.
 */
package dev.gannet.coordinator.cluster;
