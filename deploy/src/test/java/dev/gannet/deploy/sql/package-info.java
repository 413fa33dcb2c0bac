/**
 * Runs the SQL test files against Gannet and PostgreSQL, and records their expected results. Sees a
 * server only through JDBC. docs/testing.md describes the format.
 */
package dev.gannet.deploy.sql;
