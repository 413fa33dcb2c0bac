/**
 * Runs several coordinators' metadata layers over stores in memory, under a seeded scheduler that
 * injects faults, and compares all that they do with a simple model. A seed always gives the same
 * run.
 */
package dev.gannet.metadata.simulation;
