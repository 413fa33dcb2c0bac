/**
 * Owns SQL equality for grouping, joining and redistribution. Values that are equal but look
 * different (1.0 and 1.00, the two zeros, padded text, one day and 24 hours) become one key here.
 */
package dev.gannet.executor.key;
