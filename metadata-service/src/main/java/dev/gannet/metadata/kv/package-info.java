/**
 * Owns the seam to an ordered key-value store with FoundationDB's contract. It knows no key's
 * meaning.
 */
package dev.gannet.metadata.kv;
