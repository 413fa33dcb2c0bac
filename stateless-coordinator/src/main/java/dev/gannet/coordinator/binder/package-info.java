/**
 * Owns name resolution and typing: syntax tree in, bound tree out, by PostgreSQL's rules. It reads
 * a catalog snapshot and the function registry; it never touches storage or the network.
 */
package dev.gannet.coordinator.binder;
