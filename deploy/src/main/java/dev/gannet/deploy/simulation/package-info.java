/** Owns a warehouse of executors that exist only as members, for measuring the resource manager. */
package dev.gannet.deploy.simulation;
