/** Owns calls between processes, and the encoding of their arguments and results. */
package dev.gannet.core.rpc;
