/**
 * Owns what users do with the past: retention, time travel, clones, RESTORE and UNDROP. It reads
 * history and edits through a transaction; it never deletes anything.
 */
package dev.gannet.metadata.history;
