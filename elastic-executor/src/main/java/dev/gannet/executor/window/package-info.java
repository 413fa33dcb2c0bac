/** Computes window functions over whole partitions that are held in memory. */
@NullMarked
package dev.gannet.executor.window;

import org.jspecify.annotations.NullMarked;
