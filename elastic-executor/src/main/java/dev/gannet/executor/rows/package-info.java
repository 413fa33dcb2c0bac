/** Owns the operators that need no index or order, and the small tools that all operators share. */
package dev.gannet.executor.rows;
