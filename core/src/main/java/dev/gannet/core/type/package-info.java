/**
 * Owns PostgreSQL's logical types, and the objects that stand for single values outside hot paths.
 * {@link dev.gannet.core.type.Representation} says which class holds a value of which type.
 */
package dev.gannet.core.type;
