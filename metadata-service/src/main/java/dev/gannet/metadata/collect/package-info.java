/**
 * Owns the garbage collector: the only code that deletes what was once committed.
 *
 * <p>A pass has two halves. The first raises the bounds below which history is given up. The second
 * deletes, going by the bounds that every live snapshot already holds; by the present catalog,
 * which shows what has been undropped; and by heartbeats that were read before either. Any failure
 * ends the pass, since an object may be deleted only once everything that could refer to it has
 * been read.
 */
package dev.gannet.metadata.collect;
