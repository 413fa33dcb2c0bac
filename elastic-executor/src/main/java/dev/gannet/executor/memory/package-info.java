/** Owns an executor's memory budget, which its queries take from the cache as they need it. */
package dev.gannet.executor.memory;
