/**
 * Owns what statements do, with a class for each family. It has them parsed, bound, optimized and
 * dispatched, and changes the catalog, always within the session's transaction. It sees no message
 * of the protocol.
 */
package dev.gannet.coordinator.statement;
