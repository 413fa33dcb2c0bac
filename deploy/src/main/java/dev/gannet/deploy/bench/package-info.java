/** Owns the benchmarks that need Gannet's own parts, and not just a JDBC connection. */
package dev.gannet.deploy.bench;
