/** Owns ordering: threads sort runs, and one merge serves both those runs and ordered motions. */
package dev.gannet.executor.sort;
