/** Owns the running of tasks. An executor keeps nothing but its cache, and never opens metadata. */
package dev.gannet.executor;
