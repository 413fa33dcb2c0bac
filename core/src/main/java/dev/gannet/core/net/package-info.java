/**
 * Owns the links between Gannet's processes: proof of the cluster secret, TLS, framing, and
 * noticing silence. It never looks inside a message.
 */
package dev.gannet.core.net;
