/**
 * Owns the catalog, table versions and SQL transactions: a layer over an ordered key-value store
 * and the object store. This package is what callers see, starting at {@code MetadataService}; it
 * never parses SQL or opens a data file.
 */
package dev.gannet.metadata;
