/** Owns the text of EXPLAIN: a distributed plan, and perhaps its profile, in Greenplum's layout. */
package dev.gannet.coordinator.explain;
