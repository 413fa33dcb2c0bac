/**
 * Owns when and which files are rewritten, and has executors rewrite them. What keeps that safe
 * beside writers is the metadata service's; deleting the old files is the collector's.
 */
@NullMarked
package dev.gannet.coordinator.compaction;

import org.jspecify.annotations.NullMarked;
