/**
 * Owns which executors there are, how many of them a query gets, and which one reads each split.
 * Its state is soft, and no choice that it makes can change a query's answer.
 */
package dev.gannet.resources;
