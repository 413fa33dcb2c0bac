/**
 * Owns what all databases share: roles, tokens, warehouses and resource queues, which are catalog
 * objects, and the roster of coordinators. It stores them, and enforces none.
 */
package dev.gannet.metadata.cluster;
