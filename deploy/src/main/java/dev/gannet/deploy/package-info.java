/** Wires the roles into a running warehouse. The only package that knows all modules. */
package dev.gannet.deploy;
