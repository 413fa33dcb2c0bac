/**
 * Owns SQL transactions: their edits and writes, savepoints, the catalog's rules, and the commit
 * protocol. The rules are written once, and checked by applying the edits: when they are made, and
 * again over every newer catalog, the last time at commit.
 */
package dev.gannet.metadata.transaction;
