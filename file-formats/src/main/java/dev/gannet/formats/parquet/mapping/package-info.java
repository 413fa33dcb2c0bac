/** Owns how each SQL type is spelled in Parquet: its annotation, and values to and from storage. */
package dev.gannet.formats.parquet.mapping;
