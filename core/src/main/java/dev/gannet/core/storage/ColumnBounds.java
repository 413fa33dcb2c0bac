package dev.gannet.core.storage;

import org.jspecify.annotations.Nullable;

/**
 * What is certain about a column in some rows. A bound need not be one of the values, and is {@code
 * null} when unknown or when every row is NULL.
 */
public record ColumnBounds(long rows, long nulls, @Nullable Object min, @Nullable Object max) {}
