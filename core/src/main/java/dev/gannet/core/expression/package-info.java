/** Owns typed scalar expressions as executors receive them. It evaluates nothing. */
package dev.gannet.core.expression;
