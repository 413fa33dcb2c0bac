/** Owns the key-value store on FoundationDB. Only this package needs its native client library. */
package dev.gannet.metadata.fdb;
