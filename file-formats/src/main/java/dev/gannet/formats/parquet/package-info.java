/**
 * Owns table files in Parquet: row groups, the footer and its statistics. The layout is described
 * in {@code docs/storage-files.md}.
 */
package dev.gannet.formats.parquet;
