package dev.gannet.core.plan;

/** The part of a plan between motions. EXPLAIN calls it a slice. */
public record Fragment(int id, PlanNode root, Motion motion) {}
