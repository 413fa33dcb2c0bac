/**
 * Owns the messages of PostgreSQL's protocol, version 3.0, and their bytes. It checks the form and
 * size of each message; which message may come when is for its callers to say.
 */
package dev.gannet.pgwire.message;
