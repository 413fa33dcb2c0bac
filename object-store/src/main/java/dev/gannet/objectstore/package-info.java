/** Owns immutable blobs under string keys. It never looks inside one. */
package dev.gannet.objectstore;
