/**
 * Owns what an executor keeps of the object store's files. Files never change, so only what proves
 * damaged is ever invalidated. It knows no file format: callers say how to load what is missing.
 */
package dev.gannet.cache;
