/**
 * Owns the reading of tables: splits become decoded row groups through the cache, filters run on
 * their narrow form, and only the rows that survive are widened.
 */
package dev.gannet.executor.scan;
