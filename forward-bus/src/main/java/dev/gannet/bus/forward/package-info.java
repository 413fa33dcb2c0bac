/**
 * Owns the forward node of a host. It routes packets between local processes and other hosts, and
 * keeps nothing about a stream but the packets that are passing through.
 */
package dev.gannet.bus.forward;
