/**
 * Owns what is stored: every key, the encoding of every value, and manifests. {@code
 * docs/storage.md} describes it. It enforces no rule of SQL.
 */
package dev.gannet.metadata.layout;
