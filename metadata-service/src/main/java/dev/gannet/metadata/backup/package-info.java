/**
 * Owns backups: copying one version of a running cluster, with its retained history, to an object
 * store, and from there into new stores. It copies keys and objects as they are.
 */
package dev.gannet.metadata.backup;
