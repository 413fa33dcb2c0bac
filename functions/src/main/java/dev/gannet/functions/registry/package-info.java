/**
 * Owns the list of built-in functions: each overload's signature beside the code that computes it.
 * Choosing among overloads is the binder's job.
 */
package dev.gannet.functions.registry;
