/** Owns conversion between types: which casts exist, where each may be applied, and its kernel. */
package dev.gannet.functions.cast;
