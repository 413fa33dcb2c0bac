/** Owns who may come in: roles, their passwords and tokens, and the statements that manage them. */
package dev.gannet.coordinator.access;
