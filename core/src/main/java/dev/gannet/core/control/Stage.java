package dev.gannet.core.control;

import dev.gannet.core.plan.Fragment;
import java.util.List;

/** A fragment with the nodes that run it and the nodes that its motion goes to. */
public record Stage(Fragment fragment, List<NodeId> senders, List<NodeId> receivers) {}
