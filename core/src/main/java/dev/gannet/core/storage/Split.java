package dev.gannet.core.storage;

/**
 * One row group of one file: the unit of placement and of a thread's work. The address of its row
 * {@code i} is ({@code fileId}, {@code firstRow + i}).
 */
public record Split(
    long fileId, String location, long fileBytes, int rowGroup, long firstRow, int rows) {}
