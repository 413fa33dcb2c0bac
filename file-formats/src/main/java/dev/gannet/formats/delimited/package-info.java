/**
 * Owns COPY's text and CSV formats, as strict as PostgreSQL's. A coordinator cuts the input between
 * records, which must be done in order; executors parse the pieces, in any order.
 */
package dev.gannet.formats.delimited;
