/**
 * Shows the catalog as PostgreSQL's clients expect it: the tables of {@code pg_catalog} and {@code
 * information_schema}, and the functions that describe objects. It only reads.
 */
@NullMarked
package dev.gannet.coordinator.pgcatalog;

import org.jspecify.annotations.NullMarked;
