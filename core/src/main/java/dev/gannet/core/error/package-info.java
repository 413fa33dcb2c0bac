/** Owns the errors that reach users, with PostgreSQL's SQLSTATE codes. */
package dev.gannet.core.error;
