/** Owns a process's side of the bus: its attachment to the forward node, and its streams' ends. */
package dev.gannet.bus.host;
