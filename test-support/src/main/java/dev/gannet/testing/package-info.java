/** Starts the real servers that tests of any module need, on loopback. No source may use it. */
package dev.gannet.testing;
