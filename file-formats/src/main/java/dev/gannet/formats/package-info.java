/**
 * Owns the seam between the engine and the files that hold tables: vectors in, chunks out. Nothing
 * here waits for I/O or knows of versions, deletes or caches.
 */
package dev.gannet.formats;
