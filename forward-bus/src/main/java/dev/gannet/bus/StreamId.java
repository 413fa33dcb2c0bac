package dev.gannet.bus;

import dev.gannet.core.control.Attempt;
import dev.gannet.core.control.NodeId;

/** The address of one stream. */
public record StreamId(Attempt attempt, int fragment, NodeId source, NodeId destination) {}
