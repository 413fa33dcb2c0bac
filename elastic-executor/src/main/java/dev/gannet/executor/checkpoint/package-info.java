/** Owns the objects that hold stages' output. The coordinator decides which of them count. */
package dev.gannet.executor.checkpoint;
