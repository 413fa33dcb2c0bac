/** Owns a cluster of processes on one machine: starting, watching, finding and stopping them. */
package dev.gannet.deploy.local;
