/**
 * Owns a connection from its first byte until its client is known: encryption requests, version
 * negotiation, cancel requests and authentication. It runs on the event loop and never blocks.
 */
package dev.gannet.pgwire.login;
