/**
 * Owns the coordinator as a whole: it joins connections, sessions, statements and dispatch. It
 * keeps nothing that the metadata store does not, so any number of coordinators can serve at once.
 */
package dev.gannet.coordinator;
