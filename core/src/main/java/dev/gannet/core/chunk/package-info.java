/**
 * Owns the decoded form of one column of one row group: what file decoders make, the memory tier
 * keeps, and scans filter. Chunks are immutable and shared between threads.
 */
package dev.gannet.core.chunk;
