/**
 * Owns the text and binary encodings of values in PostgreSQL's protocol. The length that comes
 * before a value, and so NULL, belongs to the message around it.
 */
package dev.gannet.pgwire.value;
