/**
 * Owns client connections: the listening socket, a thread for each session, and the order of
 * messages in the simple, extended and COPY protocols. The event loop only moves bytes; what a
 * statement does is the business of the statement package.
 */
package dev.gannet.coordinator.connection;
