/**
 * Owns what a connection remembers between statements: its settings, its transaction, and whether
 * it has been told to stop. It knows nothing of sockets, and runs no query.
 */
package dev.gannet.coordinator.session;
