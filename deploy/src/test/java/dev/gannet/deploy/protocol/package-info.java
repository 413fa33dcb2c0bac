/**
 * Tests the PostgreSQL protocol from outside, with pgjdbc, psql and a client that can misbehave.
 */
package dev.gannet.deploy.protocol;
