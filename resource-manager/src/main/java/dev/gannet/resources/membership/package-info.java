/**
 * Owns which nodes are alive. Every node registers with every coordinator, so each coordinator has
 * the whole picture, and none of it is stored.
 */
package dev.gannet.resources.membership;
