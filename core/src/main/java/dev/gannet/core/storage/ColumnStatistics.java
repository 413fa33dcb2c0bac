package dev.gannet.core.storage;

import dev.gannet.core.type.Bytes;

/**
 * What a writer recorded about one column of one file.
 *
 * @param storedBytes the column's share of the file
 * @param distinctSketch a serialized sketch of the distinct values, which merges with others
 */
public record ColumnStatistics(ColumnBounds bounds, long storedBytes, Bytes distinctSketch) {}
