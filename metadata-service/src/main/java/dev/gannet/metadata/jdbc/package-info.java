/**
 * Owns the key-value store over a SQL database, which several processes may share. What differs
 * between databases is behind {@code JdbcDialect}.
 */
package dev.gannet.metadata.jdbc;
