/** Owns the descriptions of stored data that pass between coordinators and executors. */
package dev.gannet.core.storage;
