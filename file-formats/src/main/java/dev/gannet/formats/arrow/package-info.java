/** Owns Arrow's IPC stream format, for results that leave the cluster. */
package dev.gannet.formats.arrow;
