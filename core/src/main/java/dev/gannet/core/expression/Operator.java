package dev.gannet.core.expression;

/** What an expression does to its arguments. The bound tree and the optimizer share these. */
public sealed interface Operator permits Form, Comparison, Signature {}
