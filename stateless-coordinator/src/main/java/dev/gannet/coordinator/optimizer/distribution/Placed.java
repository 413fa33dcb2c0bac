package dev.gannet.coordinator.optimizer.distribution;

import dev.gannet.core.plan.PlanNode;

/** The top of a fragment that is still open, and where its rows are. */
record Placed(PlanNode node, Spread spread) {}
