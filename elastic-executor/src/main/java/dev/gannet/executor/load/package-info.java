/** Owns the way into tables: parsing a COPY's text, and writing rows to new files. */
package dev.gannet.executor.load;
