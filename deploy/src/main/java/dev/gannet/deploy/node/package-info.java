/** Owns the wiring of each role, whether it has a process to itself or shares one. */
package dev.gannet.deploy.node;
